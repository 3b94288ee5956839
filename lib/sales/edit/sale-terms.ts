import { MAX_ITEMS_PER_SALE, MAX_STOCK } from "@/lib/base/bounds";
import type { UnpayableSale } from "@/lib/payments/methods";
import type { OverCatalogStock } from "@/lib/sales/catalog-claims";
import type { RuleConfig } from "@/lib/sales/rules/rule";
import { hasDraw, type Item, type ListedSale, type Sale, takenUnits } from "@/lib/sales/sale";

// What a merchant sets on a sale, and which changes are allowed. Each field's own range is checked where it is parsed.

export type ItemTerms = Pick<
  Item,
  "variantId" | "title" | "subtitle" | "label" | "image" | "listPriceMinor" | "priceMinor"
> & {
  /** Left out, a new item gets the next free one. */
  itemId?: number;
  /** Left out, an existing item keeps its stock. */
  stockListed?: number;
};

/** `id` names a listing that the sale already has. */
export type ListingTerms = { id?: number; goodsId: number | null; limitPerBuyer: number; items: ItemTerms[] };

export type SaleTerms = Omit<Sale, "id" | "revision" | "rulesRevision"> & {
  /** Left out, the sale keeps its rules. */
  rules?: RuleConfig[];
  listings: ListingTerms[];
};

export type SaleProblem =
  | {
      code:
        | "NOT_FOUND"
        | "END_BEFORE_START"
        | "DRAW_TIME_OUTSIDE"
        | "MODE_FIXED"
        | "HOUSEHOLD_TOO_LATE"
        | "TOO_MANY_ITEMS"
        | "NO_ITEMS";
    }
  /** The form was opened before somebody else's edit, or names a listing or item that is not where it says. */
  | { code: "EDITED_MEANWHILE" }
  | { code: "ALREADY_PUBLIC" | "NOT_RUNNING" }
  | { code: "GOODS_TWICE"; goodsId: number }
  | {
      code: "ITEM_TWICE" | "ITEM_HAS_BUYERS" | "PRICE_FIXED" | "LIMIT_LOWERED" | "STOCK_TOO_HIGH";
      itemId: number;
    }
  /** `units` is the least that can be listed. */
  | { code: "STOCK_BELOW_SOLD"; itemId: number; units: number }
  | OverCatalogStock
  | UnpayableSale
  /** Without `unreadable`, the kind itself is unknown. */
  | { code: "BAD_RULE"; kind: string; unreadable?: string };

function repeated(values: (number | null | undefined)[]): number | undefined {
  const given = values.filter((value) => typeof value === "number");
  return given.find((value, index) => given.indexOf(value) !== index);
}

type Times = Pick<Sale, "startTime" | "endTime" | "drawTime">;

function drawFits({ startTime, endTime, drawTime }: Times): boolean {
  return drawTime !== null && startTime < drawTime && drawTime < endTime;
}

/** A draw that an early end called off lies outside its sale, and may stay there while no time changes. */
function keepsItsDraw(current: Times | undefined, { startTime, endTime, drawTime }: Times): boolean {
  return (
    drawTime !== null &&
    drawTime === current?.drawTime &&
    startTime === current.startTime &&
    endTime === current.endTime
  );
}

/** As long after the start as in `sale`. Where that was called off and does not fit the copy either, halfway. */
export function copiedDrawTime(sale: Times, { startTime, endTime }: Omit<Times, "drawTime">): number | null {
  if (sale.drawTime === null) return null;
  const drawTime = sale.drawTime - sale.startTime + startTime;
  return drawFits(sale) || drawFits({ startTime, endTime, drawTime })
    ? drawTime
    : Math.floor((startTime + endTime) / 2);
}

function ownProblem(current: ListedSale | undefined, terms: SaleTerms): SaleProblem | undefined {
  if (terms.endTime <= terms.startTime) return { code: "END_BEFORE_START" };
  if (hasDraw(terms) && !drawFits(terms) && !keepsItsDraw(current, terms))
    return { code: "DRAW_TIME_OUTSIDE" };
  const items = terms.listings.flatMap((listing) => listing.items);
  if (items.length > MAX_ITEMS_PER_SALE) return { code: "TOO_MANY_ITEMS" };
  if (terms.listings.some((listing) => listing.items.length === 0)) return { code: "NO_ITEMS" };
  if (items.length === 0 && terms.status !== "draft") return { code: "NO_ITEMS" };
  const itemId = repeated(items.map((item) => item.itemId));
  if (itemId !== undefined) return { code: "ITEM_TWICE", itemId };
  // Two listings of one goods would each have their own limit per buyer.
  const goodsId = repeated(terms.listings.map((listing) => listing.goodsId));
  if (goodsId !== undefined) return { code: "GOODS_TWICE", goodsId };
  const stale =
    repeated(terms.listings.map((listing) => listing.id)) ?? repeated(items.map((item) => item.variantId));
  return stale === undefined ? undefined : { code: "EDITED_MEANWHILE" };
}

export function stockProblem(item: Item, stockListed: number): SaleProblem | undefined {
  const { itemId } = item;
  if (stockListed < takenUnits(item)) return { code: "STOCK_BELOW_SOLD", itemId, units: takenUnits(item) };
  return stockListed > MAX_STOCK ? { code: "STOCK_TOO_HIGH", itemId } : undefined;
}

function changeProblem(current: ListedSale, terms: SaleTerms): SaleProblem | undefined {
  if (terms.status === "draft" && current.status !== "draft") return { code: "ALREADY_PUBLIC" };
  const listingIds = new Set(current.listings.map((listing) => listing.id));
  if (terms.listings.some(({ id }) => id !== undefined && !listingIds.has(id)))
    return { code: "EDITED_MEANWHILE" };
  const wanted = new Map(
    terms.listings.flatMap((listing) => listing.items.map((item) => [item.itemId, { listing, item }])),
  );
  for (const listing of current.listings) {
    for (const item of listing.items) {
      const { itemId } = item;
      const next = wanted.get(itemId);
      if (next && (next.listing.id !== listing.id || next.item.variantId !== item.variantId))
        return { code: "EDITED_MEANWHILE" };
      if (!item.hasBuyers) continue;
      if (terms.mode !== current.mode || terms.drawTime !== current.drawTime) return { code: "MODE_FIXED" };
      // Earlier orders and entries claimed no household, so they could not be counted.
      if (terms.perHousehold && !current.perHousehold) return { code: "HOUSEHOLD_TOO_LATE" };
      if (!next) return { code: "ITEM_HAS_BUYERS", itemId };
      if (next.item.priceMinor !== item.priceMinor) return { code: "PRICE_FIXED", itemId };
      if (next.listing.limitPerBuyer < listing.limitPerBuyer) return { code: "LIMIT_LOWERED", itemId };
      const problem = stockProblem(item, next.item.stockListed ?? item.stockListed);
      if (problem) return problem;
    }
  }
  return undefined;
}

/** Why a sale cannot be made, or changed from `current`, on these terms. */
export function termsProblem(current: ListedSale | undefined, terms: SaleTerms): SaleProblem | undefined {
  if (!current && terms.listings.some((listing) => listing.id !== undefined))
    return { code: "EDITED_MEANWHILE" };
  return ownProblem(current, terms) ?? (current && changeProblem(current, terms));
}
