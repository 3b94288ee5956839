import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { Lanes } from "@/lib/platform/lanes";
import { saleDb } from "@/lib/platform/mysql/db";
import { announceRelease, applyChange, MAX_ORDERS_PER_CHANGE } from "./change-orders";
import { withListingLock } from "./locks";

const MAX_ORDERS_PER_READ = 20_000;

const lanes = once(
  "expiryLanes",
  () =>
    new Lanes({
      lanes: 4,
      patienceMs: 400,
      trouble: "Expiring a listing's orders failed, and will run again",
    }),
);

async function expireBatch(listingId: number, orderIds: number[]): Promise<void> {
  const expired = await withListingLock(listingId, (tx) =>
    applyChange(tx, orderIds, { event: "expire", actor: "system" }),
  );
  // Not awaited: a Redis that hangs must not slow the expiry.
  announceRelease(expired);
}

/** Releases unpaid orders whose time is up, in short transactions that take turns with buyers. */
export async function expireOrders(stopping: AbortSignal): Promise<void> {
  const due = await saleDb().$queryRawUnsafe<{ id: number; listingId: number }[]>(
    `SELECT id, listing_id AS listingId FROM seckill_order FORCE INDEX (order_status)
     WHERE status = 'unpaid' AND pay_by <= ? AND listing_id NOT IN (${[0, ...lanes().inHand]})
     LIMIT ${MAX_ORDERS_PER_READ}`,
    new Date(),
  );
  for (const [listingId, orders] of groupBy(due, (order) => order.listingId)) {
    const orderIds = orders.map(({ id }) => id);
    lanes().add(listingId, async () => {
      await expireBatch(listingId, orderIds.splice(0, MAX_ORDERS_PER_CHANGE));
      return orderIds.length > 0;
    });
  }
  await lanes().run(stopping);
}
