import { groupBy } from "@/lib/base/group-by";
import type { OrderStatus, ReservationSummary } from "@/lib/base/wire";
import type { Transaction } from "@/lib/platform/mysql/db";
import { textOf, textSql } from "@/lib/platform/mysql/sql";
import type { Ledger, LockedItem, LockedListing, LockedSale } from "./buying/decide";
import { type BuyerId, buyerName, requestName } from "./buying/purchase";
import { API_SCOPE, LIVE_STATUSES, RELEASED_STATUSES } from "./reservation";

// What the writer reads before it decides. Each query names its index: with one hot sale, MySQL's statistics mislead it.

/** Selects the rows of toSummary, by the index on buyer, sale and key. A WHERE must follow. */
export const SELECT_SUMMARIES = `SELECT r.id, user_id, request_key, item_id, quantity, refunded_quantity, status, pay_by, order_id
  FROM reservation r FORCE INDEX (reservation_request) LEFT JOIN order_line ON order_line.id = r.id`;

export type SummaryRow = {
  id: number;
  user_id: number;
  request_key: Uint8Array;
  item_id: bigint;
  quantity: number;
  refunded_quantity: number;
  status: OrderStatus;
  pay_by: Date | null;
  order_id: number | null;
};

export function toSummary(row: SummaryRow): ReservationSummary {
  return {
    id: row.id,
    itemId: Number(row.item_id),
    quantity: row.quantity,
    status: row.status,
    payBy: row.pay_by?.getTime() ?? null,
    orderId: row.order_id ?? undefined,
    refundedQuantity: row.refunded_quantity || undefined,
  };
}

type ListingRow = Omit<LockedSale, "startTime" | "endTime" | "drawTime" | "storefront" | "perHousehold"> &
  LockedItem & {
    itemId: bigint;
    startTime: Date;
    endTime: Date;
    drawTime: Date | null;
    storefront: boolean | number;
    perHousehold: boolean | number;
    limitPerBuyer: number;
  };

/** Undefined once the listing has been removed from its sale. */
export async function readLockedListing(
  tx: Transaction,
  listingId: number,
): Promise<LockedListing | undefined> {
  const rows = await tx.$queryRaw<ListingRow[]>`
    SELECT status, start_time AS startTime, end_time AS endTime, storefront, mode, postage_minor AS postageMinor,
      pay_window_seconds AS payWindowSeconds, rules_revision AS rulesRevision, limit_per_buyer AS limitPerBuyer,
      per_household AS perHousehold, draw_time AS drawTime, stage AS drawStage,
      item_id AS itemId, seckill_price AS priceMinor, stock_count AS stockCount, waiting_count AS waitingCount
    FROM listing JOIN sale ON sale.id = listing.sale_id JOIN seckill_goods ON listing_id = listing.id
      LEFT JOIN draw ON draw.sale_id = sale.id
    WHERE listing.id = ${listingId}`;
  const [first] = rows;
  if (!first) return undefined;
  return {
    sale: {
      ...first,
      startTime: first.startTime.getTime(),
      endTime: first.endTime.getTime(),
      drawTime: first.drawTime?.getTime() ?? null,
      storefront: Boolean(first.storefront),
      perHousehold: Boolean(first.perHousehold),
    },
    limitPerBuyer: first.limitPerBuyer,
    items: new Map(rows.map((row) => [Number(row.itemId), row])),
  };
}

export type RequestId = { userId: number; key: string };

/** The reservations that these requests already have, by requestName. */
export async function readReservationsByKey(
  db: Transaction,
  saleId: number,
  requests: RequestId[],
): Promise<Ledger["reservations"]> {
  if (requests.length === 0) return new Map();
  const matches = [...groupBy(requests, ({ userId }) => userId)].map(
    ([userId, own]) =>
      `(user_id = ${userId} AND sale_id = ${saleId} AND request_key IN (${own.map(({ key }) => textSql(key))}))`,
  );
  const rows = await db.$queryRawUnsafe<SummaryRow[]>(`${SELECT_SUMMARIES} WHERE ${matches.join(" OR ")}`);
  return new Map(rows.map((row) => [requestName(row.user_id, textOf(row.request_key)), toSummary(row)]));
}

/** What these buyers have in the listing, by buyerName. Every buyer with any reservation in the sale has an entry. */
export async function readHoldings(
  db: Transaction,
  saleId: number,
  listingId: number,
  buyers: BuyerId[],
): Promise<Ledger["holdings"]> {
  const sum = (value: string, statuses: OrderStatus[]): string =>
    `SUM(IF(listing_id = ${listingId} AND status IN (${statuses.map((status) => `'${status}'`)}), ${value}, 0))`;
  const units = `${sum("quantity - refunded_quantity", LIVE_STATUSES)} AS units`;
  const userIds = buyers.filter(({ userId }) => userId !== API_SCOPE).map(({ userId }) => userId);
  const apiBuyers = buyers
    .filter(({ userId }) => userId === API_SCOPE)
    .map(({ apiBuyer }) => textSql(apiBuyer));
  const holdings: Ledger["holdings"] = new Map();
  if (userIds.length > 0) {
    const rows = await db.$queryRawUnsafe<{ user_id: number; units: unknown; released: unknown }[]>(
      `SELECT user_id, ${units}, ${sum("1", RELEASED_STATUSES)} AS released
       FROM reservation FORCE INDEX (reservation_request)
       WHERE user_id IN (${userIds}) AND sale_id = ${saleId} GROUP BY user_id`,
    );
    for (const row of rows)
      holdings.set(buyerName({ userId: row.user_id, apiBuyer: null }), {
        units: Number(row.units),
        releasedHolds: Number(row.released),
      });
  }
  if (apiBuyers.length > 0) {
    const rows = await db.$queryRawUnsafe<{ api_buyer: Uint8Array; units: unknown }[]>(
      `SELECT api_buyer, ${units} FROM reservation FORCE INDEX (reservation_sale)
       WHERE sale_id = ${saleId} AND api_buyer IN (${apiBuyers}) GROUP BY api_buyer`,
    );
    // A deduction is never a hold, so its caller may cancel any number.
    for (const row of rows)
      holdings.set(buyerName({ userId: API_SCOPE, apiBuyer: textOf(row.api_buyer) }), {
        units: Number(row.units),
        releasedHolds: 0,
      });
  }
  return holdings;
}

export async function readLedger(
  tx: Transaction,
  saleId: number,
  listingId: number,
  requests: (BuyerId & RequestId)[],
): Promise<Ledger> {
  const holdings = await readHoldings(tx, saleId, listingId, requests);
  // A shopper with no reservation in this sale has no key to repeat, which spares most batches the second query.
  const mayRepeat = requests.filter(
    (request) => request.userId === API_SCOPE || holdings.has(buyerName(request)),
  );
  return { holdings, reservations: await readReservationsByKey(tx, saleId, mayRepeat) };
}
