import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import type { Item } from "@/lib/sales/sale";
import { withListingLock } from "@/lib/stock/locks";
import { announceChange } from "@/lib/stock/sync";
import { giveUp, isDrawOpen, readEntries } from "./entry-store";

type Leaver = { saleId: number; item: Item; userId: number };

async function commit(_: string, leavers: Leaver[]): Promise<boolean[]> {
  const { saleId, item } = leavers[0] as Leaver;
  const userIds = leavers.map(({ userId }) => userId);
  const { gone, emptied } = await withListingLock(item.listingId, async (tx) => {
    const gone = [...(await readEntries(tx, saleId, userIds)).values()]
      .flat()
      .filter(({ itemId, status }) => itemId === item.itemId && status === "waiting");
    if (gone.length === 0) return { gone, emptied: false };
    await giveUp(tx, saleId, gone, await isDrawOpen(tx, saleId));
    return {
      gone,
      emptied: (await tx.item.count({ where: { saleId, itemId: item.itemId, waitingCount: 0 } })) > 0,
    };
  });
  if (emptied) await announceChange(saleId, [item]);
  const goneUsers = new Set(gone.map(({ userId }) => userId));
  return userIds.map((userId) => goneUsers.has(userId));
}

const leavings = once("lineLeavings", () => new Batcher({ maxBatch: 500, maxWaiting: 20_000, run: commit }));

/** Returns whether the shopper was waiting. An offer that came first stays theirs, to pay or cancel. */
export function leaveLine(saleId: number, item: Item, userId: number): Promise<boolean> {
  return leavings().add(`${saleId}:${item.itemId}`, { saleId, item, userId });
}
