import type { LiveItem } from "@/lib/base/wire";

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

export function sumCounts(items: LiveItem[], itemIds: number[]): Counts & { waiting: number } {
  const sum = { available: 0, held: 0, sold: 0, waiting: 0 };
  for (const item of items) {
    if (!itemIds.includes(item.itemId)) continue;
    sum.available += item.available;
    sum.held += item.held + (item.forLine ?? 0);
    sum.waiting += item.waiting;
    sum.sold += item.sold;
  }
  return sum;
}
