import type { EntryStatus, OrderStatus } from "@/lib/base/wire";
import type { Transaction } from "@/lib/infra/db";
import type { DrawStage } from "@/lib/infra/generated/client";
import { isLive } from "@/lib/orders/order";
import type { ListedSale, SaleMode } from "@/lib/sales/sale";

export type Entry = {
  id: number;
  listingId: number;
  itemId: number;
  userId: number;
  quantity: number;
  ticket: string;
  inDraw: boolean;
  place: number | null;
  status: EntryStatus;
  /** Of the order that it was offered. */
  orderStatus: OrderStatus | null;
};

/** Whether its owner, on asking again, gets this entry instead of a new one at the back. */
export function stillStands({ status, orderStatus }: Entry, mode: SaleMode): boolean {
  if (status === "waiting" || orderStatus === "unpaid") return true;
  return mode === "draw" && orderStatus !== null && isLive(orderStatus);
}

/** From memory: false means that there are no entries worth a query. */
export function hasLine(sale: ListedSale): boolean {
  return (
    sale.mode === "draw" || sale.listings.some(({ items }) => items.some((item) => item.waitingCount > 0))
  );
}

/**
 * Whether an entry made now is in the draw. Ask under the listing's lock, which the freeze takes too:
 * then a slow clock cannot add to a frozen draw, nor a late freeze admit latecomers.
 */
export async function isDrawOpen(tx: Transaction, saleId: number): Promise<boolean> {
  const [draw] = await tx.$queryRaw<{ stage: DrawStage; draw_time: Date | null }[]>`
    SELECT stage, draw_time FROM draw JOIN sale ON sale.id = sale_id WHERE sale_id = ${saleId}`;
  return draw?.stage === "open" && draw.draw_time !== null && Date.now() < draw.draw_time.getTime();
}
