import type Stripe from "stripe";
import type { Locale } from "@/lib/i18n/locales";
import type { MyOrder } from "@/lib/orders/my-orders";
import { identity } from "@/lib/platform/identity";
import { logTrouble } from "@/lib/platform/log";
import { saleDb } from "@/lib/platform/mysql/db";
import { itemName } from "@/lib/sales/sale";
import { settings } from "@/lib/shop/settings";
import { toStripeAmount } from "./amounts";
import { isRefusal, stripe } from "./client";
import { nextPoll, sessionEnd } from "./schedule";

/** A session with less time left is not worth sending a shopper to. */
const USEFUL_MS = 60_000;

/** What Stripe's page needs beside the order. */
export type CheckoutPage = { locale: Locale; email: string; orderUrl: string; postageLabel: string };

export type CheckoutStart = { url: string } | { refused: "processing" | "cannotCharge" | "stripeDown" };

function sessionParams(
  order: MyOrder,
  page: CheckoutPage,
  currency: string,
  expiresAt: number,
): Stripe.Checkout.SessionCreateParams {
  const line = (name: string, amountMinor: number, quantity: number) => ({
    quantity,
    price_data: {
      currency: currency.toLowerCase(),
      unit_amount: toStripeAmount({ amountMinor, currency }),
      product_data: { name },
    },
  });
  const name = itemName(order.item);
  const metadata = { shop: identity().shopId, order: String(order.id) };
  return {
    mode: "payment",
    line_items: [
      line(name || `#${order.id}`, order.unitPriceMinor, order.quantity),
      ...(order.postageMinor > 0 ? [line(page.postageLabel, order.postageMinor, 1)] : []),
    ],
    // The shopper pays the very sum that the order shows.
    adaptive_pricing: { enabled: false },
    client_reference_id: String(order.id),
    metadata,
    payment_intent_data: { description: `#${order.id}`, metadata },
    customer_email: page.email,
    locale: page.locale,
    expires_at: Math.floor(expiresAt / 1000),
    success_url: `${page.orderUrl}?from=stripe`,
    cancel_url: page.orderUrl,
  };
}

/**
 * The address of an unpaid order's Checkout Session. Only a recorded session's address is handed out, so one that
 * a crash or a second click left unrecorded can take no money, and lapses.
 */
export async function startCheckout(order: MyOrder, page: CheckoutPage): Promise<CheckoutStart> {
  const { id: orderId } = order;
  const now = Date.now();
  const earlier = await saleDb().stripeCheckout.findMany({ where: { orderId } });
  if (earlier.some(({ state }) => state === "processing")) return { refused: "processing" };
  const open = earlier.find(({ state, expiresAt }) => state === "open" && +expiresAt > now + USEFUL_MS);
  if (open) return { url: open.url };

  const payBy = order.payBy as number;
  const expiresAt = sessionEnd(payBy, now);
  const params = sessionParams(order, page, (await settings()).currency, expiresAt);
  let session: Stripe.Checkout.Session;
  try {
    session = await (await stripe()).checkout.sessions.create(params);
  } catch (error) {
    logTrouble("Stripe made no Checkout Session", error);
    return { refused: isRefusal(error) ? "cannotCharge" : "stripeDown" };
  }

  const place = { orderId, round: earlier.length };
  await saleDb().stripeCheckout.createMany({
    skipDuplicates: true,
    data: {
      ...place,
      sessionId: session.id,
      url: session.url as string,
      state: "open",
      createdAt: new Date(now),
      expiresAt: new Date(expiresAt),
      dueAt: new Date(nextPoll(now, payBy, Date.now())),
    },
  });
  return saleDb().stripeCheckout.findFirstOrThrow({ where: place, select: { url: true } });
}

/** Whether the shopper has paid by a method whose money is still on its way. */
export async function isPaymentProcessing(orderId: number): Promise<boolean> {
  return (await saleDb().stripeCheckout.count({ where: { orderId, state: "processing" } })) > 0;
}
