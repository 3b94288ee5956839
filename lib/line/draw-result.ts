import type { DrawAnswer } from "@/lib/base/wire";
import { saleDb } from "@/lib/platform/mysql/db";
import type { ListedSale } from "@/lib/sales/sale";
import { readDrawEntries } from "./entry-store";

/** From the stored places, not the formula: what is published is the order in which the line is really served. */
async function drawnTickets(saleId: number, itemId: number): Promise<string[]> {
  const entries = await readDrawEntries(saleId, itemId);
  const tickets = new Array<string>(entries.length);
  for (const { ticket, place } of entries) tickets[entries.length - 1 + (place as number)] = ticket;
  return tickets;
}

/** All that the public may know of a draw. The only way out for its secret, which MySQL holds back until then. */
export async function readDrawResult(sale: ListedSale): Promise<DrawAnswer> {
  const [draw] = await saleDb().$queryRaw<[Omit<DrawAnswer, "items">]>`
    SELECT commitment, IF(stage = 'drawn', secret, NULL) AS secret, removed_count AS removedCount
    FROM draw WHERE sale_id = ${sale.id}`;
  const items: DrawAnswer["items"] = [];
  for (const { itemId } of sale.listings.flatMap((listing) => listing.items))
    items.push({ itemId, tickets: draw.secret === null ? [] : await drawnTickets(sale.id, itemId) });
  return { ...draw, items };
}
