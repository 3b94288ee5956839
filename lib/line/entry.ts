import type { EntryStatus } from "@/lib/base/line-wire";
import type { OrderStatus } from "@/lib/base/wire";
import { hasDraw, type ListedSale, type SaleMode } from "@/lib/sales/sale";
import type { LockedSale } from "@/lib/stock/buying/decide";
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
  /** Null before the draw, and behind its reserve list. */
  drawResult: "won" | "reserve" | null;
  /** The reservation that it was offered. */
  reservationId: number | null;
  reservationStatus: OrderStatus | null;
};

/** Whether its owner, on asking again, gets this entry instead of a new one at the back. */
export function stillStands(entry: Entry, mode: SaleMode, knownOrderId = 0): boolean {
  const { status, reservationId, reservationStatus } = entry;
  if (status === "waiting") return true;
  // Whoever has seen their offer and asks again wants more.
  if (reservationStatus === null || (reservationId as number) <= knownOrderId) return false;
  return reservationStatus === "unpaid" || (mode === "draw" && isLive(reservationStatus));
}

/** Whether an entry made now is in the draw. */
export function takesEntries(
  { drawStage, drawTime }: Pick<LockedSale, "drawStage" | "drawTime">,
  now: number,
): boolean {
  return drawStage === "open" && drawTime !== null && now < drawTime;
}

/** From memory: false means that there are no entries worth a query. */
export function hasLine(sale: ListedSale): boolean {
  return hasDraw(sale) || sale.listings.some(({ items }) => items.some((item) => item.waitingCount > 0));
}
