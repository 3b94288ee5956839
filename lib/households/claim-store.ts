import { groupBy } from "@/lib/base/group-by";
import type { Transaction } from "@/lib/platform/mysql/db";
import { textSql } from "@/lib/platform/mysql/sql";
import { LIVE_SQL } from "@/lib/stock/reservation";
import { type Claim, Claims, IN_LINE, lookupsOf, type Wish } from "./claims";

// Claims are read and written under their listings' locks, so two of one household never both find room. A claim
// stays when its order is released: what it holds is read from the reservations. That of an entry which the merchant
// removed goes on standing, or the household would enter again with its next account.

type Holder = Pick<Claim, "listingId" | "userId" | "orderId">;
type Row = Holder & { home: string };

const COLUMNS = "listing_id AS listingId, user_id AS userId, order_id AS orderId, home";

function nameOf({ listingId, userId, orderId }: Holder): string {
  return `${listingId} ${userId} ${orderId}`;
}

function toClaims(rows: Row[]): Claim[] {
  const distinct = new Map(rows.map((row) => [nameOf(row), row]));
  return [...distinct.values()].map((row) => ({ ...row, home: JSON.parse(row.home), units: 0 }));
}

async function readUnits(tx: Transaction, saleId: number, claims: Claim[]): Promise<Map<string, number>> {
  const userIds = [...new Set(claims.map(({ userId }) => userId))];
  if (userIds.length === 0) return new Map();
  const rows = await tx.$queryRawUnsafe<(Holder & { units: unknown })[]>(
    `SELECT listing_id AS listingId, user_id AS userId, order_id AS orderId, SUM(quantity - refunded_quantity) AS units
     FROM reservation r FORCE INDEX (reservation_request) JOIN order_line l ON l.id = r.id
     WHERE user_id IN (${userIds}) AND sale_id = ${saleId} AND status IN (${LIVE_SQL})
     GROUP BY listing_id, user_id, order_id
     UNION ALL
     SELECT e.listing_id, e.user_id, ${IN_LINE}, 1
     FROM line_entry e FORCE INDEX (entry_user) LEFT JOIN reservation r ON r.id = e.reservation_id
     WHERE e.user_id IN (${userIds}) AND e.sale_id = ${saleId} AND (e.status IN ('waiting', 'removed') OR r.status = 'unpaid')`,
  );
  return new Map(rows.map((row) => [nameOf(row), Number(row.units)]));
}

/** Those of the households of these wishes. */
export async function readClaims(tx: Transaction, saleId: number, wishes: Wish[]): Promise<Claims> {
  if (wishes.length === 0) return new Claims();
  const matches = [...groupBy(wishes, ({ listingId }) => listingId)].map(
    ([listingId, own]) =>
      `(listing_id = ${listingId} AND lookup IN (${own.flatMap(({ home }) => lookupsOf(home)).map((key) => `'${key}'`)}))`,
  );
  const rows = await tx.$queryRawUnsafe<Row[]>(
    `SELECT ${COLUMNS} FROM household_claim FORCE INDEX (PRIMARY) WHERE ${matches.join(" OR ")}`,
  );
  const near = new Claims(toClaims(rows));
  const claims = [...new Set(wishes.flatMap((wish) => near.of(wish)))];
  const units = await readUnits(tx, saleId, claims);
  return new Claims(claims.map((claim) => ({ ...claim, units: units.get(nameOf(claim)) ?? 0 })));
}

/** None for an order that no household limit applied to. */
export async function readOrderClaims(tx: Transaction, userId: number, orderId: number): Promise<Wish[]> {
  return toClaims(
    await tx.$queryRawUnsafe<Row[]>(
      `SELECT ${COLUMNS} FROM household_claim FORCE INDEX (claim_holder)
       WHERE user_id = ${userId} AND order_id = ${orderId}`,
    ),
  );
}

/** For holders that have none yet, such as new orders. */
export async function insertClaims(tx: Transaction, claims: Claim[]): Promise<void> {
  if (claims.length === 0) return;
  const rows = claims.flatMap(({ listingId, userId, orderId, home }) => {
    const stored = textSql(JSON.stringify(home));
    return lookupsOf(home).map((lookup) => `(${listingId},'${lookup}',${userId},${orderId},${stored})`);
  });
  await tx.$executeRawUnsafe(
    `INSERT INTO household_claim (listing_id, lookup, user_id, order_id, home) VALUES ${rows}`,
  );
}

/** Each takes the place of its holder's earlier one. */
export async function writeClaims(tx: Transaction, { added }: Claims): Promise<void> {
  const claims = [...new Map(added.map((claim) => [nameOf(claim), claim])).values()];
  if (claims.length === 0) return;
  const holders = claims.map(
    ({ userId, listingId, orderId }) =>
      `(user_id = ${userId} AND listing_id = ${listingId} AND order_id = ${orderId})`,
  );
  await tx.$executeRawUnsafe(
    `DELETE c FROM household_claim c FORCE INDEX (claim_holder) WHERE ${holders.join(" OR ")}`,
  );
  await insertClaims(tx, claims);
}
