import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import type { LinePlace } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb } from "@/lib/platform/mysql/db";
import { readDrawStage } from "@/lib/sales/draw-store";
import { type ListedSale, phaseAt } from "@/lib/sales/sale";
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

async function readPlaces(sale: ListedSale, userIds: number[]): Promise<LinePlace[][]> {
  const open = phaseAt(sale, Date.now()) !== "ended";
  const ordered = open && (sale.mode === "race" || (await readDrawStage(sale.id)) === "drawn");
  const entries = await readEntries(saleDb(), sale.id, userIds);
  const waiting = [...entries.values()].flat().filter(({ status }) => status === "waiting");
  const positions = await readPositions(sale.id, ordered ? (waiting as Placed[]) : []);
  return userIds.map((userId) =>
    (entries.get(userId) ?? [])
      .filter(({ status, inDraw }) => inDraw || (open && status === "waiting"))
      .sort((a, b) => b.id - a.id)
      .map(({ id, itemId, ticket, quantity, status, inDraw }) => {
        return { itemId, ticket, position: positions.get(id) ?? null, quantity, status, inDraw };
      }),
  );
}

const lookups = once("linePlaces", () => new Batcher({ maxBatch: 500, maxWaiting: 20_000, run: readPlaces }));

/** Where a shopper waits in a sale, and their tickets in its draw, newest first. Many shoppers to a query. */
export function placesInSale(sale: ListedSale, userId: number): Promise<LinePlace[]> | LinePlace[] {
  return hasLine(sale) ? lookups().add(sale, userId) : [];
}
