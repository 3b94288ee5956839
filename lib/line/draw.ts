import { once } from "@/lib/base/once";
import { logTrouble } from "@/lib/platform/log";
import { saleDb, type Transaction, transact } from "@/lib/platform/mysql/db";
import { lockSale, withListingLock } from "@/lib/stock/locks";
import { drawOrder } from "./draw-order";
import type { Entry } from "./entry";
import { readDrawEntries, setDrawResult, setEach } from "./entry-store";
import { winningPlaces } from "./winning-places";

// The order follows from the secret and the frozen tickets alone. So whoever takes over after a crash, or runs
// beside a process that stalled, writes the same places; the claim only spares the others the work.

const CLAIM_SECONDS = 4;
const PLACES_PER_WRITE = 2000;
const MAX_DRAWS_AT_ONCE = 4;

const running = once("runningDraws", () => new Set<number>());

/** A sale that was ended before its draw has none. A pause does not put it off. */
async function dueDraws(db: Transaction, saleId: number | null = null): Promise<number[]> {
  const rows = await db.$queryRaw<{ id: number }[]>`
    SELECT id FROM draw STRAIGHT_JOIN sale ON sale.id = sale_id
    WHERE stage IN ('open', 'frozen') AND sale_id = COALESCE(${saleId}, sale_id)
      AND status <> 'draft' AND draw_time <= ${new Date()} AND (draw_time < end_time OR stage = 'frozen')
      AND (claimed_until IS NULL OR claimed_until < UTC_TIMESTAMP(3))
    ORDER BY draw_time LIMIT ${MAX_DRAWS_AT_ONCE}`;
  return rows.map(({ id }) => id);
}

async function claim(db: Transaction, saleId: number): Promise<void> {
  await db.$executeRaw`
    UPDATE draw SET stage = 'frozen', claimed_until = UTC_TIMESTAMP(3) + INTERVAL ${CLAIM_SECONDS} SECOND
    WHERE sale_id = ${saleId} AND stage <> 'drawn'`;
}

/** Under every listing's lock: an entry commits before this, or sees it. Returns whether the draw is ours to order. */
function freeze(saleId: number): Promise<boolean> {
  return transact(saleDb(), async (tx) => {
    await lockSale(tx, saleId);
    const due = (await dueDraws(tx, saleId)).length > 0;
    if (due) await claim(tx, saleId);
    return due;
  });
}

type Drawn = { id: number; place: number; result: Entry["drawResult"] };

async function placesToWrite(
  saleId: number,
  itemId: number,
  units: number,
  secret: string,
): Promise<Drawn[]> {
  const entries = await readDrawEntries(saleId, itemId);
  const byTicket = new Map(entries.map((entry) => [entry.ticket, entry]));
  const drawn = (await drawOrder(secret, [...byTicket.keys()])).flatMap(
    (ticket) => byTicket.get(ticket) ?? [],
  );
  const { winners, reserves } = winningPlaces(
    drawn.map(({ quantity }) => quantity),
    units,
  );
  return drawn
    .flatMap(({ id, place }, index): Drawn | [] => {
      const result = index < winners ? "won" : index < winners + reserves ? "reserve" : null;
      // They end at 0, just ahead of the first latecomer.
      return place === null ? { id, place: index + 1 - drawn.length, result } : [];
    })
    .sort((a, b) => a.id - b.id);
}

async function writePlaces(tx: Transaction, drawn: Drawn[]): Promise<void> {
  await setEach(
    tx,
    "place",
    drawn.map(({ id, place }) => [id, place]),
  );
  for (const result of ["won", "reserve"] as const) {
    const ids = drawn.filter((entry) => entry.result === result).map(({ id }) => id);
    await setDrawResult(tx, ids, result);
  }
}

async function holdDraw(saleId: number, stopping: AbortSignal): Promise<void> {
  if (!(await freeze(saleId))) return;
  const { secret } = await saleDb().draw.findUniqueOrThrow({ where: { saleId } });
  const items = await saleDb().item.findMany({
    where: { saleId, hasBuyers: true },
    select: { itemId: true, listingId: true, stockCount: true },
  });
  for (const { itemId, listingId, stockCount } of items) {
    const places = await placesToWrite(saleId, Number(itemId), stockCount, secret);
    for (let from = 0; from < places.length; from += PLACES_PER_WRITE) {
      if (stopping.aborted) return;
      await withListingLock(listingId, async (tx) => {
        await writePlaces(tx, places.slice(from, from + PLACES_PER_WRITE));
        await claim(tx, saleId);
      });
    }
  }
  await saleDb().draw.updateMany({ where: { saleId }, data: { stage: "drawn" } });
}

/** Freezes and orders the draws whose time has come. */
export async function holdDraws(stopping: AbortSignal): Promise<void> {
  const due = (await dueDraws(saleDb())).filter((saleId) => !running().has(saleId));
  await Promise.all(
    due.slice(0, MAX_DRAWS_AT_ONCE - running().size).map((saleId) => {
      running().add(saleId);
      return holdDraw(saleId, stopping)
        .catch((error) => logTrouble("A draw was cut short, and will be resumed", error))
        .finally(() => running().delete(saleId));
    }),
  );
}
