import { COUNTRIES } from "@/lib/base/countries";
import { once } from "@/lib/base/once";
import { LOCALES } from "@/lib/i18n/locales";
import { listEntries, type Rule } from "./rule";

/** Codes, and the long and short names in the shop's languages, to their code. */
const spellings = once("countrySpellings", (): Map<string, string> => {
  const namings = LOCALES.flatMap((locale) =>
    (["long", "short"] as const).map((style) => new Intl.DisplayNames(locale, { type: "region", style })),
  );
  return new Map(
    COUNTRIES.flatMap((code) =>
      [code, ...namings.map((names) => names.of(code) ?? code)].map(
        (name) => [name.normalize("NFKC").toUpperCase(), code] as const,
      ),
    ),
  );
});

export function countryCode(name: string): string | undefined {
  return spellings().get(name.normalize("NFKC").toUpperCase());
}

export const country: Rule = {
  kind: "country",
  input: "line",
  contextField: "country",
  text: {
    en: {
      label: "Countries and regions",
      hint: "Two-letter codes or names, separated by commas: DE, France, CN.",
      refusal: "This sale ships to certain countries only. Your delivery address must be in one of them.",
      badValue: "That is not a country's name or two-letter code.",
    },
    zh: {
      label: "国家和地区",
      hint: "两位代码或名称，用逗号分隔：CN、新加坡、DE。",
      refusal: "本场仅配送部分国家和地区，收货地址须在其中。",
      badValue: "这不是国家或地区的名称或两位代码。",
    },
  },
  compile(value) {
    const codes = new Set<string>();
    for (const entry of listEntries(value)) {
      const code = countryCode(entry);
      if (!code) return { unreadable: entry };
      codes.add(code);
    }
    return {
      // Codes, because the names change with Node's locale data.
      normal: [...codes].join(", "),
      check: (facts) => (facts.country ? codes.has(facts.country.toUpperCase()) : undefined),
    };
  },
};
