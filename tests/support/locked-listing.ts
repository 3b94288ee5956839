import type { LockedListing } from "@/lib/stock/buying/decide";

export const NOW = 1_000_000;

/** What the deciders are handed: a live race, with one item for each count. Items have the ids 1, 2, … */
export function lockedListing({ stock = [5], limit = 1, waiting = 0, ...sale } = {}): LockedListing {
  return {
    sale: {
      ...{ status: "published", storefront: true, mode: "race", startTime: NOW - 1000, endTime: NOW + 1000 },
      ...{ drawTime: null, drawStage: null, perHousehold: false },
      ...{ payWindowSeconds: 900, postageMinor: 500, rulesRevision: 1, ...sale },
    },
    limitPerBuyer: limit,
    items: new Map(
      stock.map((stockCount, index) => [index + 1, { priceMinor: 1999, stockCount, waitingCount: waiting }]),
    ),
  };
}

/** By user id: the units that each holds, and how many holds they let go. */
export function holdings(byUser: Record<number, [units: number, releasedHolds?: number]> = {}) {
  return new Map(
    Object.entries(byUser).map(([user, [units, releasedHolds = 0]]) => [user, { units, releasedHolds }]),
  );
}
