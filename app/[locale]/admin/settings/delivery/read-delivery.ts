import type { FormReader } from "@/app/[locale]/admin/form-reader";
import { OTHER_COUNTRIES } from "@/components/admin/delivery/rows";
import { parseCountries, parseRate } from "@/lib/sales/edit/form/parse-delivery";
import type { Delivery, PostageZone } from "@/lib/shop/delivery";

const MAX_ROWS = 250;

/** The keys of a table's rows, less those of which nothing is filled in. */
function rowsOf(form: FormReader, table: string, fields: string[]): string[] {
  const keys = [...new Set(form.data.getAll(table).map(String))].slice(0, MAX_ROWS);
  return keys.filter((key) => fields.some((field) => form.typed(`${field}-${key}`).trim()));
}

/** Reads the countries of one table's rows, none of which may be in two. */
function countryReader(form: FormReader, locale: string): (field: string) => string[] {
  const taken = new Set<string>();
  const names = new Intl.DisplayNames(locale, { type: "region" });
  return (field) => {
    const read = parseCountries(form.paragraphs(field, { max: 10_000 }));
    if ("unreadable" in read) {
      form.refuse(field, { code: "problem.notACountry", values: { text: read.unreadable.slice(0, 60) } });
      return [];
    }
    if (read.codes.length === 0) form.refuse(field, { code: "problem.required" });
    for (const code of read.codes) {
      if (taken.has(code))
        form.refuse(field, { code: "problem.countryTwice", values: { country: names.of(code) ?? code } });
      taken.add(code);
    }
    return read.codes;
  };
}

function readZone(form: FormReader, key: string, countries: string[], currency: string): PostageZone {
  if (form.typed(`notShipped-${key}`)) return { countries, priceMinor: null, freeFromMinor: null };
  const money = (field: string): number => form.money(field, form.typed(field), currency);
  const freeFromMinor = form.typed(`freeFrom-${key}`).trim() ? money(`freeFrom-${key}`) : null;
  return { countries, priceMinor: money(`price-${key}`), freeFromMinor };
}

function readRate(form: FormReader, field: string): number {
  return parseRate(form.typed(field)) ?? form.refuse(field, { code: "problem.notARate" });
}

export function readDelivery(form: FormReader, currency: string, locale: string): Delivery {
  const [zoneCountries, taxCountries] = [countryReader(form, locale), countryReader(form, locale)];
  const zones = rowsOf(form, "zone", ["countries", "price", "freeFrom"]).map((key) =>
    readZone(form, key, zoneCountries(`countries-${key}`), currency),
  );
  const others = readZone(form, OTHER_COUNTRIES, [], currency);
  const rates = rowsOf(form, "tax", ["taxCountries", "rate"]).flatMap((key) => {
    const rate = readRate(form, `rate-${key}`);
    return taxCountries(`taxCountries-${key}`).map((code) => [code, rate]);
  });
  return {
    postageZones: others.priceMinor === null ? zones : [...zones, others],
    pickupPlace: form.paragraphs("pickupPlace", { max: 500 }),
    taxRate: form.typed("taxRate").trim() ? readRate(form, "taxRate") : 0,
    countryTaxRates: Object.fromEntries(rates),
  };
}
