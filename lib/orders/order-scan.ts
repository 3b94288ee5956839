// Finds the ids of the orders that match a filter, with no index made for it: each would slow every purchase.
// A filter that few orders match is read through its index. One that many match is found by walking the
// primary key, which is in the order of the list, so the walk stops as soon as it has enough.

import { MAX_ID } from "@/lib/base/bounds";
import { saleDb } from "@/lib/platform/mysql/db";
import { textSql, timeSql } from "@/lib/platform/mysql/sql";
import { API_SCOPE } from "@/lib/stock/order";
import type { OrderFilter, OrderSearch } from "./order-filter";

/** So many orders can be read and sorted for every page. */
const FEW = 2000;
/** Ids follow the time of ordering, but for slow commits and clocks that disagree. */
const DISORDER_MS = 3_600_000;

/** Ids, both included. */
export type Span = { low: number; high: number };

export const EVERY_ID: Span = { low: 1, high: MAX_ID };

/** `ids` selects, from an index alone, the orders that meet `condition`. */
type Term = { condition: string; ids?: string };

export type Scan = {
  where: string;
  /** Every id that may match, where they are few. */
  few?: number[];
  /** Otherwise, the `ids` of the term that is likely to be narrowest. */
  lead?: string;
};

function indexed(index: string, condition: string): Term {
  return { condition, ids: `SELECT id FROM seckill_order FORCE INDEX (${index}) WHERE ${condition}` };
}

/** For an index that has the sale before the column looked for: one probe for each sale. */
function inEachSale(index: string, condition: string): Term {
  return {
    condition,
    ids: `SELECT o.id FROM sale STRAIGHT_JOIN seckill_order o FORCE INDEX (${index}) ON o.sale_id = sale.id AND ${condition}`,
  };
}

function searchTerm({ orderId, userIds, outsideId }: OrderSearch): Term {
  const ways = [
    inEachSale("order_request", `user_id = ${API_SCOPE} AND request_key = ${textSql(outsideId)}`),
    inEachSale("order_sale", `api_buyer = ${textSql(outsideId)}`),
  ];
  if (orderId) ways.push(indexed("PRIMARY", `id = ${orderId}`));
  if (userIds.length > 0) ways.push(indexed("order_request", `user_id IN (${userIds})`));
  return {
    condition: `(${ways.map(({ condition }) => condition).join(" OR ")})`,
    ids: ways.map(({ ids }) => ids).join(" UNION ALL "),
  };
}

const OWED_IDS = `SELECT p.order_id AS id FROM refund r STRAIGHT_JOIN payment p ON p.id = r.payment_id WHERE r.state = 'owed'`;

function termsOf({ search, saleId, status, refundOwed, since, before }: OrderFilter): Term[] {
  // A row of no units only bars a key that the stock API cancelled early.
  const terms: Term[] = [{ condition: "quantity > 0" }];
  if (search) terms.push(searchTerm(search));
  if (refundOwed) terms.push({ condition: `id IN (${OWED_IDS})`, ids: OWED_IDS });
  if (saleId) terms.push(indexed("order_sale", `sale_id = ${saleId}`));
  if (status) terms.push(indexed("order_status", `status = '${status}'`));
  if (since) terms.push({ condition: `created_at >= ${timeSql(since)}` });
  if (before) terms.push({ condition: `created_at < ${timeSql(before)}` });
  return terms;
}

async function selectIds(sql: string): Promise<number[]> {
  return (await saleDb().$queryRawUnsafe<{ id: number }[]>(sql)).map(({ id }) => Number(id));
}

export async function planScan(filter: OrderFilter): Promise<Scan> {
  const terms = termsOf(filter);
  const where = terms.map(({ condition }) => condition).join(" AND ");
  const leads = terms.flatMap(({ ids }) => ids ?? []);
  for (const lead of leads) {
    const few = await selectIds(`${lead} LIMIT ${FEW + 1}`);
    if (few.length <= FEW) return { where, few };
  }
  return { where, lead: leads[0] };
}

/** The part of `span` from the first to the last order that the scan's lead selects. */
export async function narrowToLead({ lead }: Scan, span: Span): Promise<Span> {
  if (!lead) return span;
  const [{ low, high }] = await saleDb().$queryRawUnsafe<[Record<keyof Span, number | null>]>(
    `SELECT MIN(id) AS low, MAX(id) AS high FROM (${lead}) AS found WHERE id BETWEEN ${span.low} AND ${span.high}`,
  );
  return { low: Number(low), high: Number(high) };
}

/** Bisects for the id at which the orders reach this time. */
async function idAt(time: number, { low, high }: Span): Promise<number> {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [next] = await saleDb().$queryRaw<{ at: Date }[]>`
      SELECT created_at AS at FROM seckill_order WHERE id >= ${middle} ORDER BY id LIMIT 1`;
    if (next && next.at.getTime() < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The ids that there are, less those far outside the filter's dates. */
export async function spanOfDates({ since, before }: OrderFilter): Promise<Span> {
  const { _min, _max } = await saleDb().order.aggregate({ _min: { id: true }, _max: { id: true } });
  const all = { low: _min.id ?? 0, high: _max.id ?? 0 };
  return {
    low: since ? await idAt(since - DISORDER_MS, all) : all.low,
    high: before ? await idAt(before + DISORDER_MS, all) : all.high,
  };
}

export async function scanIds(
  { where, few }: Scan,
  { low, high }: Span,
  direction: "ASC" | "DESC",
  limit: number,
): Promise<number[]> {
  const among = few?.filter((id) => id >= low && id <= high);
  if (among?.length === 0) return [];
  return selectIds(
    `SELECT id FROM seckill_order FORCE INDEX (PRIMARY)
     WHERE id ${among ? `IN (${among})` : `BETWEEN ${low} AND ${high}`} AND ${where}
     ORDER BY id ${direction} LIMIT ${limit}`,
  );
}
