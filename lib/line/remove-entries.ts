import { chunks } from "@/lib/base/chunks";
import { groupBy } from "@/lib/base/group-by";
import { saleDb, type Transaction } from "@/lib/platform/mysql/db";
import { withListingLock } from "@/lib/stock/locks";
import { queueMail } from "@/lib/stock/queue-mail";
import { MAX_PER_TRANSACTION } from "@/lib/stock/release";
import { announceChange } from "@/lib/stock/sync";
import type { Entry } from "./entry";
import { countWaiting, isDrawOpen, readEntries, setStatus } from "./entry-store";

async function readWaiting(db: Transaction, saleId: number, userIds: number[]): Promise<Entry[]> {
  return [...(await readEntries(db, saleId, userIds)).values()]
    .flat()
    .filter(({ status }) => status === "waiting");
}

const idsOf = (entries: Entry[]): number[] => entries.map(({ id }) => id);

async function takeOut(tx: Transaction, saleId: number, entries: Entry[]): Promise<void> {
  // A frozen draw's list of tickets is final, so from then on an entry only gives up its turn, as on a waitlist.
  const drawOpen = await isDrawOpen(tx, saleId);
  const tickets = entries.filter(({ inDraw }) => inDraw && drawOpen);
  await setStatus(tx, idsOf(tickets), "removed");
  await setStatus(tx, idsOf(entries.filter(({ inDraw }) => !(inDraw && drawOpen))), "left");
  for (const [itemId, own] of groupBy(entries, (entry) => entry.itemId))
    await countWaiting(tx, saleId, itemId, -own.length);
  if (tickets.length > 0)
    await tx.draw.updateMany({ where: { saleId }, data: { removedCount: { increment: tickets.length } } });
  await queueMail(tx, "removed", idsOf(entries));
}

/** The merchant takes these shoppers out of a sale's draw and waitlists. Yields the entries of each commit. */
export async function* removeEntries(saleId: number, userIds: number[]): AsyncIterable<Entry[]> {
  for (const some of chunks(userIds, MAX_PER_TRANSACTION)) {
    const found = await readWaiting(saleDb(), saleId, some);
    for (const listingId of new Set(found.map((entry) => entry.listingId))) {
      const removed = await withListingLock(listingId, async (tx) => {
        const entries = (await readWaiting(tx, saleId, some)).filter(
          (entry) => entry.listingId === listingId,
        );
        await takeOut(tx, saleId, entries);
        return entries;
      });
      if (removed.length === 0) continue;
      yield removed;
      const itemIds = [...new Set(removed.map(({ itemId }) => itemId))];
      await announceChange(
        saleId,
        itemIds.map((itemId) => ({ listingId, itemId })),
      );
    }
  }
}
