import { COUNTRIES } from "@/lib/base/countries";
import { once } from "@/lib/base/once";
import { LOCALES } from "@/lib/i18n/locales";
import { listEntries, type Rule } from "./rule";

/** Names in everyday use that Node's locale data lacks. */
const OTHER_NAMES: Record<string, string[]> = {
  AE: ["UAE"],
  CI: ["Ivory Coast"],
  CN: ["Mainland China", "中国大陆"],
  CZ: ["Czech Republic"],
  GB: ["Great Britain"],
  MO: ["Macau"],
  NL: ["Holland"],
  TR: ["Turkey"],
  US: ["USA", "United States of America"],
};

/** Without case, accents and punctuation. Spaces stay, because CH AD is two codes and not Chad. */
function folded(name: string): string {
  const words =
    name
      .normalize("NFKD")
      .toUpperCase()
      .replace(/[\p{M}.'’]/gu, "")
      .match(/[\p{L}\d]+/gu) ?? [];
  return words
    .filter((word) => word !== "THE" && word !== "AND")
    .join(" ")
    .replace(/\bSAINT\b/, "ST");
}

/** Codes, and the long and short names in the shop's languages, to their code. */
const spellings = once("countrySpellings", (): Map<string, string> => {
  const namings = LOCALES.flatMap((locale) =>
    (["long", "short"] as const).map((style) => new Intl.DisplayNames(locale, { type: "region", style })),
  );
  return new Map(
    COUNTRIES.flatMap((code) =>
      [code, ...namings.map((names) => names.of(code) ?? code), ...(OTHER_NAMES[code] ?? [])].map(
        (name) => [folded(name), code] as const,
      ),
    ),
  );
});

export function countryCode(name: string): string | undefined {
  return spellings().get(folded(name));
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
      badValue: "The shop knows no country by that name. Try its two-letter code, such as US.",
    },
    zh: {
      label: "国家和地区",
      hint: "两位代码或名称，用逗号分隔：CN、新加坡、DE。",
      refusal: "本场仅配送部分国家和地区，收货地址须在其中。",
      badValue: "无法识别这个国家或地区。请改用两位代码，如 US。",
    },
  },
  places: {
    fact: "country",
    nameOf: (code, locale) => new Intl.DisplayNames(locale, { type: "region" }).of(code),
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
