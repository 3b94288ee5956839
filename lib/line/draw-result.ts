import type { DrawAnswer } from "@/lib/base/line-wire";
import { saleDb } from "@/lib/platform/mysql/db";
import { isCalledOff } from "@/lib/sales/called-off";
import type { ListedSale } from "@/lib/sales/sale";
import { readDrawEntries } from "./entry-store";

type DrawnItem = DrawAnswer["items"][number];

/** From the stored places, not the formula: what is published is the order in which the line is really served. */
async function readDrawnItem(saleId: number, itemId: number): Promise<DrawnItem> {
  const entries = await readDrawEntries(saleId, itemId);
  const item = { itemId, tickets: new Array<string>(entries.length), winners: 0, reserves: 0 };
  for (const { ticket, place, drawResult } of entries) {
    const number = entries.length + (place as number);
    item.tickets[number - 1] = ticket;
    if (drawResult === "won") item.winners = Math.max(item.winners, number);
    if (drawResult === "reserve") item.reserves++;
  }
  return item;
}

/** All that the public may know of a draw. The only way out for its secret, which MySQL holds back until then. */
export async function readDrawResult(sale: ListedSale): Promise<DrawAnswer> {
  const [draw] = await saleDb().$queryRaw<[Pick<DrawAnswer, "commitment" | "secret" | "removedCount">]>`
    SELECT commitment, IF(stage = 'drawn', secret, NULL) AS secret, removed_count AS removedCount
    FROM draw WHERE sale_id = ${sale.id}`;
  const drawn = draw.secret !== null;
  const items: DrawnItem[] = [];
  for (const { itemId } of sale.listings.flatMap((listing) => listing.items))
    items.push(
      drawn ? await readDrawnItem(sale.id, itemId) : { itemId, tickets: [], winners: 0, reserves: 0 },
    );
  return { ...draw, drawTime: sale.drawTime, calledOff: !drawn && isCalledOff(sale), items };
}
