import type { EntryStatus, OrderStatus } from "@/lib/base/wire";
import type { ListedSale, SaleMode } from "@/lib/sales/sale";
import { isLive } from "@/lib/stock/reservation";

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
  /** Of the reservation that it was offered. */
  reservationStatus: OrderStatus | null;
};

/** Whether its owner, on asking again, gets this entry instead of a new one at the back. */
export function stillStands({ status, reservationStatus }: Entry, mode: SaleMode): boolean {
  if (status === "waiting" || reservationStatus === "unpaid") return true;
  return mode === "draw" && reservationStatus !== null && isLive(reservationStatus);
}

/** From memory: false means that there are no entries worth a query. */
export function hasLine(sale: ListedSale): boolean {
  return (
    sale.mode === "draw" || sale.listings.some(({ items }) => items.some((item) => item.waitingCount > 0))
  );
}
