import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import { changeOrders, MAX_ORDERS_PER_CHANGE } from "./change-orders";

// Batched, so that many cancels take one turn at the listing's lock, and leave the connections to buyers.
const cancels = once(
  "shopperCancels",
  () =>
    new Batcher<number, number, boolean>({
      maxBatch: MAX_ORDERS_PER_CHANGE,
      maxWaiting: 20_000,
      async run(_, orderIds) {
        const cancelled = new Set(await changeOrders(orderIds, { event: "cancel", actor: "shopper" }));
        return orderIds.map((id) => cancelled.has(id));
      },
    }),
);

/** A shopper gives up their own order. False if it is no longer unpaid. */
export function cancelOwnOrder(order: { id: number; listingId: number }): Promise<boolean> {
  return cancels().add(order.listingId, order.id);
}
