import { groupBy } from "@/lib/base/group-by";
import type { DrawResult, LinePlace } from "@/lib/base/line-wire";
import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb } from "@/lib/platform/mysql/db";
import { isCalledOff } from "@/lib/sales/called-off";
import { readDrawStage } from "@/lib/sales/draw-store";
import { FIRST_OFFERS_MS, hasDraw, type ListedSale, phaseAt } from "@/lib/sales/sale";
import { type Entry, hasLine } from "./entry";
import { readEntries } from "./entry-store";
import { entryOutcome } from "./outcome";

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

/** While a sale is paused its winners still head the line. Their units are set aside, so the others' positions leave them out. */
async function leaveOutWinners(
  sale: ListedSale,
  waiting: Entry[],
  positions: Map<number, number>,
): Promise<void> {
  const others = waiting.filter(({ id, drawResult }) => drawResult !== "won" && positions.has(id));
  for (const [itemId, own] of groupBy(others, (entry) => entry.itemId)) {
    const [{ winners }] = await saleDb().$queryRawUnsafe<[{ winners: unknown }]>(
      `SELECT COUNT(*) AS winners FROM (SELECT draw_result FROM ${lineSql(sale.id, itemId, "waiting")}
       ORDER BY place LIMIT ${freeUnits(sale).get(itemId) ?? 0}) head WHERE draw_result = 'won'`,
    );
    for (const { id } of own) positions.set(id, Math.max(1, (positions.get(id) as number) - Number(winners)));
  }
}

/** From memory, which may be behind. */
function freeUnits({ listings }: ListedSale): Map<number, number> {
  return new Map(listings.flatMap(({ items }) => items.map((item) => [item.itemId, item.stockCount])));
}

/** The items whose first offers after a draw are going out. Ask before reading entries, which then have really lost. */
export function itemsBeingOffered(sale: ListedSale): Set<number> {
  const now = Date.now();
  const early = phaseAt(sale, now) === "live" && now < (sale.drawTime ?? 0) + FIRST_OFFERS_MS;
  return new Set([...freeUnits(sale)].flatMap(([itemId, units]) => (early && units > 0 ? itemId : [])));
}

/** A winner whose unit the merchant has taken away since is first in reserve. */
function drawResultOf({ drawResult }: Entry, position: number | null, units: number): DrawResult {
  return drawResult === "won" && (position ?? 0) > units ? "reserve" : (drawResult ?? "notDrawn");
}

function offerOf({ reservationId: orderId, reservationStatus: status }: Entry): LinePlace["offer"] {
  if (orderId === null || status === null) return undefined;
  return { orderId, state: status === "shipped" ? "paid" : status };
}

export type PlacedEntry = Pick<Entry, "id" | "userId" | "listingId"> & { place: LinePlace };

/** All that these shoppers have entered in a sale, and how each entry stands. */
export async function readPlacedEntries(
  sale: ListedSale,
  userIds: number[],
  beingOffered = new Set<number>(),
): Promise<PlacedEntry[]> {
  const now = Date.now();
  const phase = phaseAt(sale, now);
  const drawFacts = { phase, beforeDraw: now < (sale.drawTime ?? 0), calledOff: isCalledOff(sale) };
  const free = freeUnits(sale);
  const ordered = !hasDraw(sale) || (await readDrawStage(sale.id)) === "drawn";
  const entries = [...(await readEntries(saleDb(), sale.id, userIds)).values()].flat();
  const isFairStart = sale.mode === "fairStart";
  // A fair start's crowd is about to learn who won, and needs no positions until then.
  const waiting = entries.filter(
    ({ status, itemId }) => status === "waiting" && !(isFairStart && beingOffered.has(itemId)),
  );
  const positions = await readPositions(sale.id, ordered && phase !== "ended" ? (waiting as Placed[]) : []);
  if (phase === "paused" && hasDraw(sale)) await leaveOutWinners(sale, waiting, positions);

  return entries.map((entry) => {
    const { id, userId, listingId, itemId, ticket, quantity, status } = entry;
    const inDraw = entry.inDraw && status !== "removed";
    const position = positions.get(id) ?? null;
    const units = free.get(itemId) ?? 0;
    const settled = inDraw && ordered && !(status === "waiting" && beingOffered.has(itemId));
    const facts = {
      ...{ status, inDraw, position, offer: offerOf(entry) },
      drawResult: settled ? drawResultOf(entry, position, units) : undefined,
    };
    const notDrawn = (isFairStart && inDraw && position !== null && units === 0) || undefined;
    const place = { itemId, ticket, quantity, ...facts, outcome: entryOutcome(facts, drawFacts), notDrawn };
    return { id, userId, listingId, place };
  });
}

async function readPlaces(sale: ListedSale, userIds: number[]): Promise<LinePlace[][]> {
  const open = phaseAt(sale, Date.now()) !== "ended";
  const shown = (await readPlacedEntries(sale, userIds, itemsBeingOffered(sale)))
    .filter(
      ({ place: { status, inDraw } }) => inDraw || status === "removed" || (open && status === "waiting"),
    )
    .sort((a, b) => b.id - a.id);
  const byUser = groupBy(shown, ({ userId }) => userId);
  return userIds.map((userId) => (byUser.get(userId) ?? []).map(({ place }) => place));
}

const lookups = once("linePlaces", () => new Batcher({ maxBatch: 500, maxWaiting: 20_000, run: readPlaces }));

/** Where a shopper waits in a sale, and their tickets in its draw, newest first. Many shoppers to a query. */
export function placesInSale(sale: ListedSale, userId: number): Promise<LinePlace[]> | LinePlace[] {
  return hasLine(sale) ? lookups().add(sale, userId) : [];
}
