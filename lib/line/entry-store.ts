import { groupBy } from "@/lib/base/group-by";
import type { DrawStage } from "@/lib/platform/generated/client";
import { saleDb, type Transaction } from "@/lib/platform/mysql/db";
import { eachByIdSql } from "@/lib/platform/mysql/sql";
import { type Entry, takesEntries } from "./entry";

// Each query names its index: with one hot line, MySQL's statistics mislead it.

const ROWS_PER_READ = 5000;

type EntryRow = Omit<Entry, "itemId" | "inDraw"> & { itemId: bigint; inDraw: boolean | number };

/** All that these shoppers have ever entered in a sale, by user id. */
export async function readEntries(
  db: Transaction,
  saleId: number,
  userIds: number[],
): Promise<Map<number, Entry[]>> {
  const rows = await db.$queryRawUnsafe<EntryRow[]>(
    `SELECT e.id, e.listing_id AS listingId, e.item_id AS itemId, e.user_id AS userId, e.quantity, ticket,
       in_draw AS inDraw, place, e.status, draw_result AS drawResult,
       reservation_id AS reservationId, r.status AS reservationStatus
     FROM line_entry e FORCE INDEX (entry_user) LEFT JOIN reservation r ON r.id = e.reservation_id
     WHERE e.user_id IN (${userIds}) AND e.sale_id = ${saleId}`,
  );
  const entries = rows.map((row) => ({ ...row, itemId: Number(row.itemId), inDraw: Boolean(row.inDraw) }));
  return groupBy(entries, ({ userId }) => userId);
}

type DrawEntry = Pick<Entry, "id" | "ticket" | "quantity" | "place" | "drawResult">;

/** An item's entries in a frozen draw, by id. In pages, so that requests are served in between. */
export async function readDrawEntries(saleId: number, itemId: number): Promise<DrawEntry[]> {
  const entries: DrawEntry[] = [];
  for (;;) {
    const page = await saleDb().$queryRaw<DrawEntry[]>`
      SELECT id, ticket, quantity, place, draw_result AS drawResult FROM line_entry FORCE INDEX (entry_arrival)
      WHERE sale_id = ${saleId} AND item_id = ${itemId} AND in_draw = TRUE AND status <> 'removed'
        AND id > ${entries.at(-1)?.id ?? 0}
      ORDER BY id LIMIT ${ROWS_PER_READ}`;
    entries.push(...page);
    if (page.length < ROWS_PER_READ) return entries;
  }
}

export async function setEach(
  tx: Transaction,
  column: "place" | "reservation_id",
  values: [id: number, value: number][],
): Promise<void> {
  if (values.length === 0) return;
  await tx.$executeRawUnsafe(
    `UPDATE line_entry FORCE INDEX (PRIMARY) SET ${column} = ${eachByIdSql(values)} WHERE id IN (${values.map(([id]) => id)})`,
  );
}

/** Under the listing's lock, like every change to who waits. */
export async function setStatus(tx: Transaction, ids: number[], status: Entry["status"]): Promise<void> {
  if (ids.length === 0) return;
  await tx.$executeRawUnsafe(
    `UPDATE line_entry FORCE INDEX (PRIMARY) SET status = '${status}' WHERE id IN (${ids})`,
  );
}

export async function setDrawResult(
  tx: Transaction,
  ids: number[],
  result: "won" | "reserve",
): Promise<void> {
  if (ids.length === 0) return;
  await tx.$executeRawUnsafe(
    `UPDATE line_entry FORCE INDEX (PRIMARY) SET draw_result = '${result}' WHERE id IN (${ids})`,
  );
}

/** Until the draw a ticket is withdrawn. After it, the ticket stays in the list and gives up its turn. */
export async function giveUp(
  tx: Transaction,
  saleId: number,
  entries: Entry[],
  drawOpen: boolean,
): Promise<void> {
  const withdrawn = entries.filter(({ inDraw }) => inDraw && drawOpen).map(({ id }) => id);
  const left = entries.filter(({ inDraw }) => !(inDraw && drawOpen)).map(({ id }) => id);
  if (withdrawn.length > 0) await tx.lineEntry.deleteMany({ where: { id: { in: withdrawn } } });
  await setStatus(tx, left, "left");
  for (const [itemId, own] of groupBy(entries, (entry) => entry.itemId))
    await countWaiting(tx, saleId, itemId, -own.length);
}

export async function countWaiting(
  tx: Transaction,
  saleId: number,
  itemId: number,
  change: number,
): Promise<void> {
  await tx.$executeRaw`
    UPDATE seckill_goods SET waiting_count = waiting_count + ${change}, has_buyers = TRUE
    WHERE sale_id = ${saleId} AND item_id = ${itemId}`;
}

/**
 * Whether an entry made now is in the draw. Ask under the listing's lock, which the freeze takes too:
 * then a slow clock cannot add to a frozen draw, nor a late freeze admit latecomers.
 */
export async function isDrawOpen(tx: Transaction, saleId: number): Promise<boolean> {
  const [draw] = await tx.$queryRaw<{ stage: DrawStage; draw_time: Date | null }[]>`
    SELECT stage, draw_time FROM draw JOIN sale ON sale.id = sale_id WHERE sale_id = ${saleId}`;
  return takesEntries(
    { drawStage: draw?.stage ?? null, drawTime: draw?.draw_time?.getTime() ?? null },
    Date.now(),
  );
}
