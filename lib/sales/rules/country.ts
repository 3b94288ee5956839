import { countryCode } from "@/lib/base/country-names";
import { listEntries, type Rule } from "./rule";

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
      check: (facts) => (facts.country ? codes.has(countryCode(facts.country) ?? "") : undefined),
    };
  },
};
