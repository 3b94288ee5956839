import type Stripe from "stripe";
import { config } from "@/lib/platform/config";
import { logTrouble } from "@/lib/platform/log";
import { findCheckout } from "./checkout-store";
import { stripe } from "./client";
import { absorbSession } from "./follow-checkouts";
import { lookAgainAt } from "./send-refunds";

/** False if Stripe did not sign this body, or did long ago. Throws if it should be delivered again. */
export async function receiveWebhook(body: Buffer, signature: string): Promise<boolean> {
  const { webhooks } = await stripe();
  let event: Stripe.Event;
  try {
    event = webhooks.constructEvent(body, signature, config().STRIPE_WEBHOOK_SECRET as string);
  } catch {
    logTrouble("A webhook was not signed with STRIPE_WEBHOOK_SECRET in the last five minutes");
    return false;
  }
  switch (event.type) {
    case "checkout.session.completed":
    case "checkout.session.expired":
    case "checkout.session.async_payment_succeeded":
    case "checkout.session.async_payment_failed": {
      const session = event.data.object;
      // A session that is not recorded here belongs to something else on the same Stripe account.
      const checkout = await findCheckout(session.id);
      if (checkout) await absorbSession(checkout, session, event.type.endsWith("failed"));
      break;
    }
    case "refund.updated":
    case "refund.failed":
      await lookAgainAt(event.data.object);
  }
  return true;
}
