import { currentSales } from "@/lib/sales/snapshot";
import { LIVE_STATUSES } from "@/lib/stock/reservation";
import { reservationsInSale } from "@/lib/stock/shopper-reservations";
import { placesInSale } from "./places";

/**
 * Whether a shopper has a share or a place in an open sale that admits by email or phone. Until it ends they keep
 * theirs, or the same invitation would open a second account.
 */
export async function isAdmittedByContact(userId: number): Promise<boolean> {
  for (const sale of [...currentSales()]) {
    if (sale.endTime <= Date.now() || !sale.admission?.some(({ rule }) => rule.readsContact)) continue;
    // Places first, since one may become a reservation meanwhile.
    if ((await placesInSale(sale, userId)).some(({ status }) => status === "waiting")) return true;
    const reservations = await reservationsInSale(sale.id, userId);
    if (reservations.some(({ status }) => LIVE_STATUSES.includes(status))) return true;
  }
  return false;
}
