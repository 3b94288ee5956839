import { countryCode } from "@/lib/base/country-names";
import { plainText } from "@/lib/base/typed-number";
import { listEntries } from "@/lib/sales/rules/rule";
import { WHOLE_RATE } from "@/lib/shop/delivery";

/** "19", "19 %" or "7,7" as millionths. Undefined unless it is from 0 to 100, with at most four decimals. */
export function parseRate(typed: string): number | undefined {
  const [, whole, fraction = ""] = /^%? ?(?=.*\d)(\d*)(?:[.,](\d{0,4})0*)? ?%?$/.exec(plainText(typed)) ?? [];
  const rate = whole === undefined ? Number.NaN : Number(whole + fraction.padEnd(4, "0"));
  return rate <= WHOLE_RATE ? rate : undefined;
}

/** Names or codes with commas between them. Spaces will do between those of one word: "DE AT CH". */
export function parseCountries(typed: string): { codes: string[] } | { unreadable: string } {
  const codes = new Set<string>();
  for (const entry of listEntries(typed)) {
    for (const name of countryCode(entry) ? [entry] : entry.split(/\s+/)) {
      const code = countryCode(name);
      if (!code) return { unreadable: entry };
      codes.add(code);
    }
  }
  return { codes: [...codes] };
}
