import { groupBy } from "@/lib/base/group-by";
import type { OrderStatus } from "@/lib/base/wire";
import { logTrouble } from "@/lib/platform/log";
import { saleDb, type Transaction } from "@/lib/platform/mysql/db";
import { textOf } from "@/lib/platform/mysql/sql";
import { buyerName } from "./buying/purchase";
import { forgetBuyers } from "./gate";
import { withListingLock } from "./locks";
import { canUndergo, type OrderEvent, transitionOf } from "./order";
import { queueOrderMail } from "./order-mail";
import { announceChange } from "./sync";

/** Orders per transaction: few enough that buyers of the same listing hardly wait. */
export const MAX_ORDERS_PER_CHANGE = 500;

const MAX_NOTE_LENGTH = 500;

export type Change = {
  event: OrderEvent;
  /** An admin's email, `api:` and a key's name, `shopper`, `system`, or a payment provider. */
  actor: string;
  note?: string;
};

/** An order as it was before the change. */
export type ChangedOrder = {
  id: number;
  saleId: number;
  listingId: number;
  itemId: bigint;
  userId: number;
  apiBuyer: Uint8Array | null;
  quantity: number;
  totalMinor: bigint;
  status: OrderStatus;
};

function isRevenue(status: OrderStatus): boolean {
  return status === "paid" || status === "shipped";
}

async function moveUnits(
  tx: Transaction,
  orders: ChangedOrder[],
  { event, actor, note = "" }: Change,
): Promise<void> {
  const { to, units: fate } = transitionOf(event);
  const { saleId, itemId } = orders[0] as ChangedOrder;
  let [units, held, revenueMinor] = [0, 0, 0n];
  for (const { quantity, status, totalMinor } of orders) {
    units += quantity;
    if (status === "unpaid") held += quantity;
    revenueMinor += totalMinor * BigInt(Number(isRevenue(to)) - Number(isRevenue(status)));
  }
  const restocked = fate === "restock" ? units : 0;
  const writtenOff = fate === "write-off" ? units : 0;
  await tx.$executeRaw`
    UPDATE seckill_goods
    SET stock_count = stock_count + ${restocked}, held_count = held_count - ${held}, revenue_minor = revenue_minor + ${revenueMinor},
      stock_listed = stock_listed - ${writtenOff}, written_off = written_off + ${writtenOff}
    WHERE sale_id = ${saleId} AND item_id = ${itemId}`;
  if (writtenOff === 0) return;
  await tx.stockAdjustment.createMany({
    data: orders.map(({ id, quantity }) => ({
      saleId,
      itemId,
      delta: -quantity,
      reason: `#${id} ${note}`.trim().slice(0, MAX_NOTE_LENGTH),
      actor,
      at: new Date(),
    })),
  });
}

/**
 * Applies the event to those of one listing's orders that can undergo it, and returns them.
 * The caller holds the listing's lock, and calls announceRelease after the commit.
 */
export async function applyChange(
  tx: Transaction,
  orderIds: number[],
  change: Change,
): Promise<ChangedOrder[]> {
  if (orderIds.length === 0) return [];
  const { event, actor, note = "" } = change;
  const { from, to } = transitionOf(event);
  const found = await tx.$queryRawUnsafe<ChangedOrder[]>(
    `SELECT id, sale_id AS saleId, listing_id AS listingId, item_id AS itemId, user_id AS userId, api_buyer AS apiBuyer,
       quantity, total_minor AS totalMinor, status FROM seckill_order WHERE id IN (${orderIds.map(Number)})`,
  );
  const orders = found.filter((order) => canUndergo(order, event));
  if (orders.length === 0) return [];
  const ids = orders.map(({ id }) => id);

  await tx.$executeRawUnsafe(
    `INSERT INTO order_history (order_id, from_status, to_status, actor, note, at)
     SELECT id, status, ?, ?, ?, ? FROM seckill_order WHERE id IN (${ids})`,
    ...[to, actor, note.slice(0, MAX_NOTE_LENGTH), new Date()],
  );
  const updated = await tx.$executeRawUnsafe(
    `UPDATE seckill_order FORCE INDEX (PRIMARY) SET status = '${to}' WHERE id IN (${ids}) AND status IN (${from.map((status) => `'${status}'`)})`,
  );
  if (updated !== ids.length) throw new Error("An order changed under its listing's lock");
  for (const own of groupBy(orders, ({ itemId }) => itemId).values()) await moveUnits(tx, own, change);
  if (to === "paid" || to === "shipped" || to === "refunded") await queueOrderMail(tx, to, ids);
  return orders;
}

/** Puts one listing's released units, and their buyers' allowance, before the crowd now instead of at the next sync. */
export async function announceRelease(orders: ChangedOrder[]): Promise<void> {
  const [first] = orders;
  if (!first) return;
  const buyers = orders.map(({ userId, apiBuyer }) =>
    buyerName({ userId, apiBuyer: apiBuyer && textOf(apiBuyer) }),
  );
  const gates = [...new Set(orders.map(({ itemId }) => Number(itemId)))].map((itemId) => ({
    listingId: first.listingId,
    itemId,
  }));
  await Promise.all([
    forgetBuyers(first.listingId, buyers).catch((error) =>
      logTrouble("The gate missed a release, and forgets it within seconds", error),
    ),
    announceChange(first.saleId, gates),
  ]);
}

/**
 * Applies the event to each order that can undergo it, and returns the ids of those.
 * `alsoWrite` joins each transaction, for what must be recorded together with the change.
 */
export async function changeOrders(
  orderIds: number[],
  change: Change,
  alsoWrite?: (tx: Transaction, changed: ChangedOrder[]) => Promise<void>,
): Promise<number[]> {
  const orders = await saleDb().order.findMany({
    where: { id: { in: orderIds } },
    select: { id: true, listingId: true },
  });
  const changedIds: number[] = [];
  for (const [listingId, own] of groupBy(orders, (order) => order.listingId)) {
    while (own.length > 0) {
      const ids = own.splice(0, MAX_ORDERS_PER_CHANGE).map(({ id }) => id);
      const changed = await withListingLock(listingId, async (tx) => {
        const applied = await applyChange(tx, ids, change);
        if (applied.length > 0) await alsoWrite?.(tx, applied);
        return applied;
      });
      if (transitionOf(change.event).units) await announceRelease(changed);
      changedIds.push(...changed.map(({ id }) => id));
    }
  }
  return changedIds;
}
