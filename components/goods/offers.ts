import { freeUnits, type Supply, stillOffered, sumCounts, supplyOf } from "@/components/sale/counts";
import type { Phase } from "@/lib/base/wire";
import type { SaleListing } from "@/lib/sales/read/storefront";
import { type Item, phaseAt, toLiveItem } from "@/lib/sales/sale";

/** `items` are those whose price can still be had. */
export type GoodsOffer = SaleListing & { phase: Phase; supply: Supply; items: Item[] };

const BEST_FIRST: Supply[] = ["available", "allHeld", "soldOut"];

/** What the catalogue says of these listings. Those with units come first, and otherwise their order stays. */
export function toOffers(listings: SaleListing[], now: number): GoodsOffer[] {
  return listings
    .map(({ sale, listing }): GoodsOffer => {
      const phase = phaseAt(sale, now);
      const counts = listing.items.map((item) => toLiveItem(item, phase));
      const sum = sumCounts(
        counts,
        counts.map(({ itemId }) => itemId),
      );
      const supply = freeUnits(sum) > 0 ? "available" : supplyOf(sum);
      return { sale, listing, phase, supply, items: stillOffered(listing.items, counts) };
    })
    .sort((a, b) => BEST_FIRST.indexOf(a.supply) - BEST_FIRST.indexOf(b.supply));
}
