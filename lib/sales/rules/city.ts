import { type Check, listEntries, type Rule } from "./rule";

/** "São Paulo" is "sao paulo", and 上海市 is 上海. */
function plain(city: string): string {
  return city
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase()
    .replace(/(?<=..)市$/, "");
}

function checkFor(cities: Set<string>): Check {
  if (cities.has("-1")) return () => true;
  if (cities.size === 0) return () => false;
  return (facts) => (facts.city ? cities.has(plain(facts.city)) : undefined);
}

export const city: Rule = {
  kind: "city",
  input: "line",
  contextField: "cityId",
  apiRefusal: "非活动城市",
  text: {
    en: {
      label: "Cities",
      hint: "Names as in a delivery address, or the stock API's city ids, separated by commas. List every spelling that you accept.",
      refusal: "This sale ships to certain cities only. Your delivery address must be in one of them.",
      badValue: "Separate cities with commas.",
    },
    zh: {
      label: "城市",
      hint: "收货地址中的城市名或库存 API 的城市编号，用逗号分隔。请列出所有接受的写法。",
      refusal: "本场仅配送部分城市，收货地址须在其中。",
      badValue: "请用逗号分隔城市。",
    },
  },
  compile(value) {
    const entries = listEntries(value);
    const unreadable = entries.find((entry) => /["[\]{}]|^\d+\s+\d/.test(entry));
    if (unreadable) return { unreadable };
    return { normal: [...new Set(entries)].join(", "), check: checkFor(new Set(entries.map(plain))) };
  },
};
