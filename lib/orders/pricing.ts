import type { Sale } from "@/lib/sales/sale";
import { type Delivery, type PostageZone, WHOLE_RATE, zoneOf } from "@/lib/shop/delivery";

// Pure, so that the checkout page shows the very sums that the server will charge.

type Priced = { unitPriceMinor: number; quantity: number };

export type PostageTerms = Pick<Sale, "postageMode" | "postageMinor"> & {
  /** The shop's tables when the buyer entered the lines that they won in. They pay no more than by those. */
  entryTables?: PostageZone[][];
};

/** A country's code, or a pickup. */
export type Destination = { country: string } | "pickup";

export type Quote = { postageMinor: number; taxRate: number; taxMinor: number; totalMinor: number };

export function goodsMinor(lines: Priced[]): number {
  return lines.reduce((sum, { unitPriceMinor, quantity }) => sum + unitPriceMinor * quantity, 0);
}

/** The tax that an amount includes, rounded half up. */
export function includedTax(amountMinor: number, rate: number): number {
  const gross = BigInt(WHOLE_RATE + rate);
  return Number((2n * BigInt(amountMinor) * BigInt(rate) + gross) / (2n * gross));
}

/** The tax in each part of a total. Rounded so that they add up to the tax in the total. */
export function includedTaxes(partsMinor: number[], rate: number): number[] {
  let before = 0;
  return partsMinor.map((part) => {
    before += part;
    return includedTax(before, rate) - includedTax(before - part, rate);
  });
}

function tablePostage(goods: number, zones: PostageZone[], country: string): number | null {
  const { priceMinor, freeFromMinor } = zoneOf(zones, country);
  return priceMinor !== null && freeFromMinor !== null && goods >= freeFromMinor ? 0 : priceMinor;
}

function postageOf(goods: number, sale: PostageTerms, shop: Delivery, to: Destination): number | null {
  if (to === "pickup") return 0;
  if (sale.postageMode === "flat") return sale.postageMinor;
  const today = tablePostage(goods, shop.postageZones, to.country);
  const earlier = (sale.entryTables ?? []).flatMap((zones) => tablePostage(goods, zones, to.country) ?? []);
  return today === null ? null : Math.min(today, ...earlier);
}

/** Undefined where the shop does not ship. The postage is taxed as the goods are. */
export function quote(
  lines: Priced[],
  sale: PostageTerms,
  shop: Delivery,
  to: Destination,
): Quote | undefined {
  const goods = goodsMinor(lines);
  const postageMinor = postageOf(goods, sale, shop, to);
  if (postageMinor === null) return undefined;
  const taxRate = (to === "pickup" ? undefined : shop.countryTaxRates[to.country]) ?? shop.taxRate;
  const totalMinor = goods + postageMinor;
  return { postageMinor, taxRate, taxMinor: includedTax(totalMinor, taxRate), totalMinor };
}
