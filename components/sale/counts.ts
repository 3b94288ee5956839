import type { LiveItem } from "@/lib/base/wire";

/** The counts on a page may be this much older than the request that fetched them. */
export const COUNTS_AGE_MS = 2000;

export type Counts = Pick<LiveItem, "available" | "held" | "sold">;

/** Held units are in unpaid orders, or on their way to the line, and may come back. */
export type Supply = "available" | "allHeld" | "soldOut";

export function supplyOf({ available, held }: Counts): Supply {
  if (available > 0) return "available";
  return held > 0 ? "allHeld" : "soldOut";
}

/** Never 100 while a unit is left, nor 0 once one is taken. */
export function claimedPercent({ available, held, sold }: Counts): number {
  if (available === 0) return 100;
  const taken = held + sold;
  return taken === 0 ? 0 : Math.max(1, Math.floor((taken * 100) / (taken + available)));
}

/** `forLine` is the part of `held` that nobody has yet. */
type Sum = Counts & { waiting: number; forLine: number };

export function sumCounts(items: LiveItem[], itemIds: number[]): Sum {
  const sum = { available: 0, held: 0, sold: 0, waiting: 0, forLine: 0 };
  for (const item of items) {
    if (!itemIds.includes(item.itemId)) continue;
    sum.available += item.available;
    sum.held += item.held + (item.forLine ?? 0);
    sum.forLine += item.forLine ?? 0;
    sum.waiting += item.waiting;
    sum.sold += item.sold;
  }
  return sum;
}

/** Units in nobody's reservation, whether Buy or the line hands them out. */
export function freeUnits({ available, forLine }: Sum): number {
  return available + forLine;
}

/** The items whose price a shopper could still get: those with free units, or else those that may come back. */
export function stillOffered<Item extends { itemId: number }>(items: Item[], counts: LiveItem[]): Item[] {
  const having = (units: (sum: Sum) => number): Item[] =>
    items.filter(({ itemId }) => units(sumCounts(counts, [itemId])) > 0);
  return [having(freeUnits), having(({ held }) => held)].find((some) => some.length > 0) ?? items;
}
