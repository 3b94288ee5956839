import { itemName, itemsOf, type ListedSale } from "@/lib/sales/sale";
import type { SaleTerms } from "./sale-terms";

// What is allowed, but so often a slip that the console asks first. Safe in a browser.

/** A decimal mark that slipped leaves a tenth of the price at most. */
const LOWEST_USUAL_SHARE = 1 / 5;

type Priced = { priceMinor: number; listPriceMinor: number };

export type SaleWarning = { code: "reopens" } | ({ code: "farBelow" | "above"; name: string } & Priced);

export function oddPrice({ priceMinor, listPriceMinor }: Priced): "farBelow" | "above" | undefined {
  if (listPriceMinor === 0) return undefined;
  if (priceMinor > listPriceMinor) return "above";
  return priceMinor < listPriceMinor * LOWEST_USUAL_SHARE ? "farBelow" : undefined;
}

/** About what these terms would newly put before shoppers. */
export function warningsAbout(current: ListedSale, terms: SaleTerms, now: number): SaleWarning[] {
  if (terms.status === "draft") return [];
  const published = current.status === "draft" ? [] : itemsOf(current);
  const prices = new Map<number | undefined, number>(published.map((item) => [item.itemId, item.priceMinor]));
  const odd = terms.listings
    .flatMap(({ items }) => items)
    .flatMap((item): SaleWarning[] => {
      const { priceMinor, listPriceMinor } = item;
      const code = prices.get(item.itemId) === priceMinor ? undefined : oddPrice(item);
      return code ? [{ code, name: itemName(item), priceMinor, listPriceMinor }] : [];
    });
  const reopens = current.status === "published" && current.endTime <= now && now < terms.endTime;
  return reopens ? [{ code: "reopens" }, ...odd] : odd;
}
