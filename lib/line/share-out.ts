import {
  holdingOf,
  type Ledger,
  type LockedItem,
  type LockedListing,
  type NewReservation,
} from "@/lib/stock/buying/decide";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";

export type Waiter = { id: number; userId: number; quantity: number };

/** `admitted` is false where a block or a rule stands in the shopper's way. */
export type NextEntry = Waiter & { admitted: boolean };

/** Hands out the free units in order. Whoever asked for more than is free, or than they may have, gets less. */
export function shareOut(
  entries: NextEntry[],
  { sale, items, limitPerBuyer }: LockedListing,
  itemId: number,
  holdings: Ledger["holdings"],
  now: number,
): { offers: Map<number, NewReservation>; skipped: number[] } {
  const item = items.get(itemId) as LockedItem;
  const offers = new Map<number, NewReservation>();
  const skipped: number[] = [];
  let free = item.stockCount;
  for (const { id, userId, quantity: wanted, admitted } of entries) {
    if (free === 0) break;
    const buyer = { userId, apiBuyer: null };
    const { units, releasedHolds } = holdingOf(holdings, buyer);
    const quantity = Math.min(wanted, free, limitPerBuyer - units);
    if (!admitted || quantity < 1 || releasedHolds >= MAX_RELEASED_HOLDS) {
      skipped.push(id);
      continue;
    }
    free -= quantity;
    offers.set(id, {
      summary: { id: 0, itemId, quantity, status: "unpaid", payBy: now + sale.payWindowSeconds * 1000 },
      buyer,
      // No shopper can send a key with a space in it.
      key: `line ${id}`,
      unitPriceMinor: item.priceMinor,
    });
  }
  return { offers, skipped };
}
