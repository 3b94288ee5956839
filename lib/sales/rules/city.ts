import { LRUCache } from "lru-cache";
import { cityKeys } from "@/lib/base/place-name";
import { type Check, listEntries, type Rule } from "./rule";

/** The stock API's id for every city. */
const ANYWHERE = "-1";

/** A crowd comes from few cities, so a purchase seldom has a name to fold. */
const knownKeys = new LRUCache<string, string[]>({ max: 10_000, memoMethod: cityKeys });

function checkFor(entries: string[]): Check {
  if (entries.some((entry) => entry.normalize("NFKC") === ANYWHERE)) return () => true;
  if (entries.length === 0) return () => false;
  const keys = new Set(entries.flatMap(cityKeys));
  return (facts) => (facts.city ? knownKeys.memo(facts.city).some((key) => keys.has(key)) : undefined);
}

export const city: Rule = {
  kind: "city",
  input: "line",
  contextField: "cityId",
  apiRefusal: "非活动城市",
  text: {
    en: {
      label: "Cities",
      hint: "Names as in a delivery address, or the stock API's city ids, separated by commas. Case, accents and hyphens do not count. List a name in each language that you accept, such as München and Munich.",
      refusal: "This sale ships to certain cities only. Your delivery address must be in one of them.",
      badValue: "Separate cities with commas.",
    },
    zh: {
      label: "城市",
      hint: "收货地址中的城市名或库存 API 的城市编号，用逗号分隔。不区分大小写、重音符号和连字符。不同语言的名称请分别列出，如“上海”和“Shanghai”。",
      refusal: "本场仅配送部分城市，收货地址须在其中。",
      badValue: "请用逗号分隔城市。",
    },
  },
  places: { fact: "city", nameOf: (entry) => (/\p{L}/u.test(entry) ? entry : undefined) },
  compile(value) {
    const entries = listEntries(value);
    const unreadable = entries.find((entry) => /["[\]{}]|^\d+\s+\d/.test(entry));
    if (unreadable) return { unreadable };
    return { normal: [...new Set(entries)].join(", "), check: checkFor(entries) };
  },
};
