import type { Shopper } from "@/lib/accounts/shopper";
import { once } from "@/lib/base/once";
import type { MyOrder } from "@/lib/orders/my-orders";
import { RateLimit } from "@/lib/platform/limits/rate-limit";
import { logTrouble } from "@/lib/platform/log";
import { waitAtMost } from "@/lib/platform/wait-at-most";
import { paymentMethods } from "./methods";
import { payInFull } from "./pay-in-full";
import { followCheckoutsOf } from "./stripe/follow-checkouts";
import { type CheckoutPage, type CheckoutStart, startCheckout } from "./stripe/start-checkout";

const RETURN_WAIT_MS = 2000;

/** The ways of paying that begin with the shopper's click. */
export const PAY_BUTTONS = ["stripe", "testCard", "free"] as const;
export type PayButton = (typeof PAY_BUTTONS)[number];

export type PayAnswer =
  | { paid: true }
  | CheckoutStart
  | { refused: "blocked" | "notOffered" | "notUnpaid" | "needsAddress" | "tooFast" };

// Stripe's own limit is the whole account's, so no one shopper may use it up.
const stripeLimit = once("stripeLimit", () => new RateLimit<number>(1));

export async function payButtonsFor(order: MyOrder): Promise<PayButton[]> {
  if (order.totalMinor === 0) return ["free"];
  const methods = await paymentMethods();
  return (["stripe", "testCard"] as const).filter((button) => methods[button]);
}

/** `order` is the shopper's own. */
export async function pay(
  shopper: Shopper,
  order: MyOrder,
  button: PayButton,
  page: CheckoutPage,
): Promise<PayAnswer> {
  if (shopper.blocked) return { refused: "blocked" };
  if (!(await payButtonsFor(order)).includes(button)) return { refused: "notOffered" };
  if (order.status !== "unpaid") return { refused: "notUnpaid" };
  if (!order.shipTo) return { refused: "needsAddress" };
  if (button === "stripe")
    return stripeLimit().admits(shopper.id) ? startCheckout(order, page) : { refused: "tooFast" };
  return (await payInFull(order, button, "shopper")) === "paid" ? { paid: true } : { refused: "notUnpaid" };
}

/** The return proves nothing, so Stripe is asked. If it is slow, the page goes ahead without its answer. */
export async function noteReturnFromStripe(shopperId: number, orderId: number): Promise<void> {
  if (!(await paymentMethods()).stripe || !stripeLimit().admits(shopperId)) return;
  const followed = followCheckoutsOf(orderId).catch((error) =>
    logTrouble("A return from Stripe could not be followed up", error),
  );
  await waitAtMost(RETURN_WAIT_MS, followed);
}
