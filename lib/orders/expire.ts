import { setTimeout as sleep } from "node:timers/promises";
import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { saleDb } from "@/lib/infra/db";
import { logTrouble } from "@/lib/infra/log";
import { withListingLock } from "@/lib/sales/locks";
import { announceRelease, applyChange, MAX_ORDERS_PER_CHANGE } from "./change-orders";

/** Listings at a time, so that one whose lock is stuck does not hold up the others. */
const LANES = 4;
const MAX_ORDERS_PER_READ = 20_000;
const MAX_LISTINGS_IN_HAND = 2000;
/** A run leaves slow listings to their lanes after this long, so that the next run starts on time. */
const PATIENCE_MS = 400;

type Backlog = {
  /** The due orders of each listing that is queued or in a lane. */
  inHand: Map<number, number[]>;
  queue: number[];
  lanes: number;
};

const backlog = once("expiryBacklog", (): Backlog => ({ inHand: new Map(), queue: [], lanes: 0 }));

async function expireBatch(listingId: number, orderIds: number[]): Promise<void> {
  const expired = await withListingLock(listingId, (tx) =>
    applyChange(tx, orderIds, { event: "expire", actor: "system" }),
  );
  // Not awaited: a Redis that hangs must not slow the expiry.
  announceRelease(expired);
}

async function runLane(stopping: AbortSignal): Promise<void> {
  const { inHand, queue } = backlog();
  backlog().lanes++;
  while (queue.length > 0 && !stopping.aborted) {
    const listingId = queue.shift() as number;
    const orderIds = inHand.get(listingId) as number[];
    await expireBatch(listingId, orderIds.splice(0, MAX_ORDERS_PER_CHANGE)).catch((error) => {
      logTrouble("Expiring a listing's orders failed, and will run again", error);
      orderIds.length = 0;
    });
    if (orderIds.length > 0) queue.push(listingId);
    else inHand.delete(listingId);
  }
  backlog().lanes--;
}

/** Releases unpaid orders whose time is up, in short transactions that take turns with buyers. */
export async function expireOrders(stopping: AbortSignal): Promise<void> {
  const { inHand, queue } = backlog();
  const due = await saleDb().$queryRawUnsafe<{ id: number; listingId: number }[]>(
    `SELECT id, listing_id AS listingId FROM seckill_order FORCE INDEX (order_status)
     WHERE status = 'unpaid' AND pay_by <= ? AND listing_id NOT IN (${[0, ...inHand.keys()]})
     LIMIT ${MAX_ORDERS_PER_READ}`,
    new Date(),
  );
  for (const [listingId, orders] of groupBy(due, (order) => order.listingId)) {
    if (inHand.has(listingId) || inHand.size >= MAX_LISTINGS_IN_HAND) continue;
    inHand.set(
      listingId,
      orders.map(({ id }) => id),
    );
    queue.push(listingId);
  }
  const started = Array.from({ length: LANES - backlog().lanes }, () => runLane(stopping));
  await Promise.race([Promise.all(started), sleep(PATIENCE_MS)]);
}
