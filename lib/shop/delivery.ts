// What the merchant sets about postage, pickup and tax. Safe in a browser.

/** A rate is in millionths, so 19% is 190,000. */
export const WHOLE_RATE = 1_000_000;

export type PostageZone = {
  /** Empty for all the countries that no other zone names. */
  countries: string[];
  /** Null where nothing is shipped. */
  priceMinor: number | null;
  /** Goods of this value or more go free. */
  freeFromMinor: number | null;
};

export type Delivery = {
  postageZones: PostageZone[];
  /** Where and when orders can be collected. Empty if they cannot. */
  pickupPlace: string;
  taxRate: number;
  countryTaxRates: Record<string, number>;
};

const NOT_SHIPPED: PostageZone = { countries: [], priceMinor: null, freeFromMinor: null };

export function zoneOf(zones: PostageZone[], country: string): PostageZone {
  return (
    zones.find(({ countries }) => countries.includes(country)) ??
    zones.find(({ countries }) => countries.length === 0) ??
    NOT_SHIPPED
  );
}

export function formatRate(rate: number, locale: string): string {
  return new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 4 }).format(
    rate / WHOLE_RATE,
  );
}
