import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import type { LinePlace } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb } from "@/lib/platform/mysql/db";
import { readDrawStage } from "@/lib/sales/draw-store";
import { FIRST_OFFERS_MS, hasDraw, type ListedSale, phaseAt } from "@/lib/sales/sale";
import { type Entry, hasLine } from "./entry";
import { readEntries } from "./entry-store";

// Places have no gaps and are served in order, so a position is its place, less the head's, less the leavers
// in between. Nobody who waits is ever counted.

type Placed = Entry & { place: number };

/** An item's entries in this batch, by place. */
type Line = { itemId: number; entries: Placed[]; head: number };

function lineSql(saleId: number, itemId: number, status: Entry["status"]): string {
  return `line_entry FORCE INDEX (entry_place) WHERE sale_id = ${saleId} AND item_id = ${itemId} AND status = '${status}'`;
}

async function readLines(saleId: number, waiting: Placed[]): Promise<Line[]> {
  const byPlace = waiting.toSorted((a, b) => a.place - b.place);
  const lines = [...groupBy(byPlace, ({ itemId }) => itemId)];
  const rows = await saleDb().$queryRawUnsafe<{ line: unknown; head: unknown }[]>(
    lines
      .map(
        ([itemId], line) =>
          `SELECT ${line} AS line, MIN(place) AS head FROM ${lineSql(saleId, itemId, "waiting")}`,
      )
      .join(" UNION ALL "),
  );
  const heads = new Map(rows.map(({ line, head }) => [Number(line), head]));
  return lines.map(([itemId, entries], line) => ({
    itemId,
    entries,
    head: Number(heads.get(line) ?? (entries.at(-1) as Placed).place),
  }));
}

/** By entry id. One pass over a line's leavers serves the whole batch: each is counted into the gap that it is in. */
async function readPositions(saleId: number, waiting: Placed[]): Promise<Map<number, number>> {
  const positions = new Map<number, number>();
  if (waiting.length === 0) return positions;
  const lines = await readLines(saleId, waiting);
  const gapsSql = lines.map(({ itemId, entries, head }, line) => {
    const places = entries.map(({ place }) => place);
    return `(SELECT ${line} AS line, INTERVAL(place, ${places}) AS gap, COUNT(*) AS leavers
      FROM ${lineSql(saleId, itemId, "left")} AND place > ${head} AND place < ${places.at(-1)} GROUP BY gap)`;
  });
  const rows = await saleDb().$queryRawUnsafe<{ line: unknown; gap: unknown; leavers: unknown }[]>(
    gapsSql.join(" UNION ALL "),
  );
  const leavers = new Map(rows.map((row) => [`${row.line}:${row.gap}`, Number(row.leavers)]));
  for (const [line, { entries, head }] of lines.entries()) {
    let goneAhead = 0;
    for (const [gap, { id, place }] of entries.entries()) {
      goneAhead += leavers.get(`${line}:${gap}`) ?? 0;
      // The head may have passed it since it was read.
      positions.set(id, Math.max(1, place - head + 1 - goneAhead));
    }
  }
  return positions;
}

/** From memory, which may be behind: an item that is not among them has been handed out. */
function itemsWithFreeUnits({ listings }: ListedSale): Set<number> {
  return new Set(
    listings.flatMap(({ items }) => items.flatMap((item) => (item.stockCount > 0 ? item.itemId : []))),
  );
}

async function readPlaces(sale: ListedSale, userIds: number[]): Promise<LinePlace[][]> {
  const now = Date.now();
  const open = phaseAt(sale, now) !== "ended";
  const ordered = open && (!hasDraw(sale) || (await readDrawStage(sale.id)) === "drawn");
  const isFairStart = sale.mode === "fairStart";
  // Before the entries, so that one which still waits for an item without free units has really lost.
  const free = itemsWithFreeUnits(sale);
  const entries = await readEntries(saleDb(), sale.id, userIds);
  // A fair start's crowd is about to learn who won, and needs no positions until then.
  const resultIsNear = isFairStart && now < (sale.drawTime ?? 0) + FIRST_OFFERS_MS;
  const waiting = [...entries.values()]
    .flat()
    .filter(({ status, itemId }) => status === "waiting" && !(resultIsNear && free.has(itemId)));
  const positions = await readPositions(sale.id, ordered ? (waiting as Placed[]) : []);
  const toPlace = ({ id, itemId, ticket, quantity, status, inDraw }: Entry): LinePlace => ({
    ...{ itemId, ticket, position: positions.get(id) ?? null, quantity, status },
    inDraw: inDraw && status !== "removed",
    notDrawn: (isFairStart && inDraw && positions.has(id) && !free.has(itemId)) || undefined,
  });
  return userIds.map((userId) =>
    (entries.get(userId) ?? [])
      .filter(({ status, inDraw }) => inDraw || status === "removed" || (open && status === "waiting"))
      .sort((a, b) => b.id - a.id)
      .map(toPlace),
  );
}

const lookups = once("linePlaces", () => new Batcher({ maxBatch: 500, maxWaiting: 20_000, run: readPlaces }));

/** Where a shopper waits in a sale, and their tickets in its draw, newest first. Many shoppers to a query. */
export function placesInSale(sale: ListedSale, userId: number): Promise<LinePlace[]> | LinePlace[] {
  return hasLine(sale) ? lookups().add(sale, userId) : [];
}
