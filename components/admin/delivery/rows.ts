import { groupBy } from "@/lib/base/group-by";
import { toDecimal } from "@/lib/base/money";
import { type PostageZone, WHOLE_RATE, zoneOf } from "@/lib/shop/delivery";
import type { Settings } from "@/lib/shop/settings";

// The delivery settings as their form shows them. A row's fields end in its key, as in `price-2`.

/** The key of the postage table's last row. */
export const OTHER_COUNTRIES = "others";

export type PostageRow = { countries: string; price: string; freeFrom: string; notShipped: boolean };
export type TaxRow = { countries: string; rate: string };

export function countriesText(codes: string[], locale: string): string {
  const names = new Intl.DisplayNames(locale, { type: "region" });
  return codes.map((code) => names.of(code)).join(", ");
}

export function rateText(rate: number): string {
  return String((rate * 100) / WHOLE_RATE);
}

export function toPostageRows(
  { postageZones, currency }: Settings,
  locale: string,
): { groups: PostageRow[]; others: PostageRow } {
  const text = (amountMinor: number | null): string =>
    amountMinor === null ? "" : toDecimal(amountMinor, currency);
  const toRow = ({ countries, priceMinor, freeFromMinor }: PostageZone): PostageRow => ({
    countries: countriesText(countries, locale),
    price: text(priceMinor),
    freeFrom: text(freeFromMinor),
    notShipped: priceMinor === null,
  });
  return {
    groups: postageZones.filter(({ countries }) => countries.length > 0).map(toRow),
    others: toRow(zoneOf(postageZones, OTHER_COUNTRIES)),
  };
}

/** Countries with the same rate share a row. */
export function toTaxRows({ countryTaxRates }: Settings, locale: string): TaxRow[] {
  return [...groupBy(Object.keys(countryTaxRates), (code) => countryTaxRates[code] as number)].map(
    ([rate, codes]) => ({
      countries: countriesText(codes, locale),
      rate: rateText(rate),
    }),
  );
}
