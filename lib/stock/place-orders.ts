import { groupBy } from "@/lib/base/group-by";
import { orderTotalMinor } from "@/lib/base/money";
import type { Transaction } from "@/lib/platform/mysql/db";
import { textSql, timeSql } from "@/lib/platform/mysql/sql";
import type { NewOrder } from "./buying/decide";
import { queueOrderMail } from "./order-mail";

function totalOf({ summary, unitPriceMinor, postageMinor }: NewOrder): number {
  return orderTotalMinor(unitPriceMinor, summary.quantity, postageMinor);
}

async function takeStock(tx: Transaction, saleId: number, itemId: number, orders: NewOrder[]): Promise<void> {
  let [units, held, revenueMinor] = [0, 0, 0n];
  for (const order of orders) {
    units += order.summary.quantity;
    if (order.summary.status === "unpaid") held += order.summary.quantity;
    else revenueMinor += BigInt(totalOf(order));
  }
  // The batch form of `stock_count > 0`: the last guard against overselling, whatever was decided.
  const updated = await tx.$executeRaw`
    UPDATE seckill_goods
    SET stock_count = stock_count - ${units}, held_count = held_count + ${held},
      revenue_minor = revenue_minor + ${revenueMinor}, has_buyers = TRUE
    WHERE sale_id = ${saleId} AND item_id = ${itemId} AND stock_count >= ${units}`;
  if (updated !== 1) throw new Error(`The stock of item ${itemId} in sale ${saleId} changed under its lock`);
}

/** Takes the units and inserts the orders, under the listing's lock. Fills in each summary's id. */
export async function placeOrders(
  tx: Transaction,
  saleId: number,
  listingId: number,
  orders: NewOrder[],
  now: number,
): Promise<void> {
  if (orders.length === 0) return;
  for (const [itemId, own] of groupBy(orders, ({ summary }) => summary.itemId))
    await takeStock(tx, saleId, itemId, own);

  const createdAt = timeSql(now);
  const payBys = new Map(
    [...new Set(orders.map(({ summary }) => summary.payBy))].map((time) => [
      time,
      time === null ? "NULL" : timeSql(time),
    ]),
  );
  const rows = orders.map((order) => {
    const { summary, buyer } = order;
    const shipTo = textSql(buyer.shipTo && JSON.stringify(buyer.shipTo));
    return `(${saleId},${listingId},${summary.itemId},${buyer.userId},${textSql(buyer.apiBuyer)},${textSql(order.key)},${summary.quantity},${order.unitPriceMinor},${order.postageMinor},${totalOf(order)},'${summary.status}',${createdAt},${payBys.get(summary.payBy)},${shipTo})`;
  });
  await tx.$executeRawUnsafe(
    `INSERT INTO seckill_order (sale_id, listing_id, item_id, user_id, api_buyer, request_key, quantity,
       unit_price_minor, postage_minor, total_minor, status, created_at, pay_by, ship_to) VALUES ${rows}`,
  );
  // InnoDB gives one INSERT … VALUES an unbroken run of ids.
  const [ids] = await tx.$queryRaw<[{ first: bigint; step: bigint }]>`
    SELECT LAST_INSERT_ID() AS first, @@auto_increment_increment AS step`;
  for (const [index, { summary }] of orders.entries())
    summary.id = Number(ids.first) + index * Number(ids.step);

  const holds = orders.filter(({ summary }) => summary.status === "unpaid");
  await queueOrderMail(
    tx,
    "held",
    holds.map(({ summary }) => summary.id),
  );
}
