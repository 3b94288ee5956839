import { type MerchantOrder, readMerchantOrders } from "./merchant-orders";
import type { OrderFilter } from "./order-filter";
import { EVERY_ID, narrowToLead, planScan, scanIds, spanOfDates } from "./order-scan";

export const ORDERS_PER_PAGE = 50;
/** Ids to walk before asking an index where the matches are, which costs more the more there are. */
const NEARBY = 5000;

/** The orders just older than one id, or just newer. With neither, the newest. */
export type Cursor = { before?: number; after?: number };

/** `newer` and `older` lead to the pages on either side, where there are any. */
export type OrderPage = { orders: MerchantOrder[]; newer?: Cursor; older?: Cursor };

async function idsFrom(filter: OrderFilter, { before, after }: Cursor, limit: number): Promise<number[]> {
  const scan = await planScan(filter);
  const { low, high } = scan.few ? EVERY_ID : await spanOfDates(filter);
  const span = { low: Math.max(low, (after ?? 0) + 1), high: before ? Math.min(high, before - 1) : high };
  const direction = after ? "ASC" : "DESC";
  if (scan.lead) {
    const nearby = after
      ? { ...span, high: Math.min(span.high, span.low + NEARBY) }
      : { ...span, low: Math.max(span.low, span.high - NEARBY) };
    const ids = await scanIds(scan, nearby, direction, limit);
    if (ids.length === limit) return ids;
  }
  return scanIds(scan, await narrowToLead(scan, span), direction, limit);
}

/** One page, newest first. Nothing is counted or skipped, so the last page costs what the first does. */
export async function searchOrders(filter: OrderFilter, cursor: Cursor = {}): Promise<OrderPage> {
  const ids = await idsFrom(filter, cursor, ORDERS_PER_PAGE + 1);
  const more = ids.length > ORDERS_PER_PAGE;
  if (cursor.after && !more) return searchOrders(filter);
  const orders = await readMerchantOrders(ids.slice(0, ORDERS_PER_PAGE));
  const newest = orders[0]?.id ?? cursor.before;
  return {
    orders,
    newer: cursor.before || cursor.after ? { after: newest } : undefined,
    older: more ? { before: orders.at(-1)?.id } : undefined,
  };
}
