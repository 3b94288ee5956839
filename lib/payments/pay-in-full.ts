import type { Order } from "@/lib/orders/order";
import { settings } from "@/lib/shop/settings";
import type { OwnMethod } from "./payment";
import { type Arrival, type Recorded, recordPayment } from "./record-payment";

/** For the ways to pay that have no provider: the order's number is their reference. */
export async function payInFull(
  order: Order,
  provider: OwnMethod,
  actor: string,
  ifReleased: Arrival["ifReleased"],
): Promise<Recorded> {
  const { currency } = await settings();
  const reference = String(order.id);
  return recordPayment(order, {
    provider,
    reference,
    amountMinor: order.totalMinor,
    currency,
    actor,
    ifReleased,
  });
}

/**
 * An admin says that a transfer or cash has arrived, for the total that `order` has. A released order takes its
 * units again if it may. If not, the answer is `late`, and nothing is recorded.
 */
export function markPaid(order: Order, actor: string): Promise<Recorded> {
  return payInFull(order, "manual", actor, "retakeOrRefuse");
}

/** An admin says that a transfer came for a released order, and must go back. `late` means that it was recorded. */
export function recordAsOwed(order: Order, actor: string): Promise<Recorded> {
  return payInFull(order, "manual", actor, "owe");
}
