import { saleDb } from "@/lib/infra/db";
import { logTrouble } from "@/lib/infra/log";
import { withListingLock } from "@/lib/sales/locks";
import { announceRelease, applyChange, MAX_ORDERS_PER_CHANGE } from "./change-orders";

/** Listings at a time, so that one whose lock is stuck does not hold up the others. */
const LANES = 3;

/** Returns whether more may be due. */
async function expireBatch(listingId: number): Promise<boolean> {
  const expired = await withListingLock(listingId, async (tx) => {
    const due = await tx.$queryRaw<{ id: number }[]>`
      SELECT id FROM seckill_order FORCE INDEX (order_status)
      WHERE status = 'unpaid' AND pay_by <= ${new Date()} AND listing_id = ${listingId} LIMIT ${MAX_ORDERS_PER_CHANGE}`;
    return applyChange(
      tx,
      due.map(({ id }) => id),
      { event: "expire", actor: "system" },
    );
  });
  // Not awaited: a Redis that hangs must not slow the expiry.
  announceRelease(expired);
  return expired.length === MAX_ORDERS_PER_CHANGE;
}

/** Releases unpaid orders whose time is up, in short transactions that take turns with buyers. */
export async function expireOrders(stopping: AbortSignal): Promise<void> {
  const due = await saleDb().$queryRaw<{ listing_id: number }[]>`
    SELECT DISTINCT listing_id FROM seckill_order FORCE INDEX (order_status)
    WHERE status = 'unpaid' AND pay_by <= ${new Date()} LIMIT 1000`;
  const queue = due.map((row) => row.listing_id);
  const lane = async (): Promise<void> => {
    for (
      let listingId = queue.shift();
      listingId !== undefined && !stopping.aborted;
      listingId = queue.shift()
    ) {
      const more = await expireBatch(listingId).catch((error) =>
        logTrouble("Expiring a listing's orders failed, and will run again", error),
      );
      if (more) queue.push(listingId);
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
}
