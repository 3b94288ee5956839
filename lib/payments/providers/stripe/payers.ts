import type Stripe from "stripe";
import type { PayersPage, PayersRequest } from "@/lib/payments/providers/provider";
import { idOf, stripe } from "./client";

// A fingerprint is on the charge, which a session's webhook does not carry. A list gives a hundred for one request.

type MethodDetails = { fingerprint?: string | null; payer_id?: string | null };

/** Cards, bank debits, Alipay and WeChat Pay have a fingerprint, and PayPal a payer's id. */
function payerOf({ payment_method_details: details }: Stripe.Charge): string {
  const method = details?.[details.type as keyof typeof details] as MethodDetails | undefined;
  return method?.fingerprint ?? method?.payer_id ?? "";
}

export async function listPayers({ from, to, after }: PayersRequest): Promise<PayersPage> {
  const { data, has_more } = await (await stripe()).charges.list({
    created: { gte: Math.floor(from / 1000), lte: Math.ceil(to / 1000) },
    limit: 100,
    starting_after: after,
  });
  // A declined card leaves a charge too, on the same PaymentIntent.
  const paid = data.filter(({ status }) => status === "succeeded");
  return {
    payers: new Map(paid.map((charge) => [idOf(charge.payment_intent) ?? "", payerOf(charge)])),
    next: has_more ? data.at(-1)?.id : undefined,
  };
}
