import { expect, test } from "vitest";
import { formatMoney, orderTotalMinor, toDecimal } from "./money";

test.each([
  [1999, "USD", "19.99"],
  [5, "USD", "0.05"],
  [500, "JPY", "500"],
  [1005, "KWD", "1.005"],
  [200_000_000_000_001, "CNY", "2000000000000.01"],
])("%i minor units of %s are %s", (amountMinor, currency, text) => {
  expect(toDecimal(amountMinor, currency)).toBe(text);
});

test.each([
  ["HUF", "199,950"],
  ["IDR", "199,950"],
  ["COP", "199,950"],
  ["PKR", "199,950"],
  ["RSD", "1,999.50"],
])("199950 minor units of %s show as %s, whatever this runtime's Intl prefers", (currency, digits) => {
  expect(formatMoney(199_950, currency, "en").replace(/^\D+/, "")).toBe(digits);
});

test("no currency's price is rounded when it is shown", () => {
  for (const currency of Intl.supportedValuesOf("currency"))
    for (const locale of ["en", "zh"])
      expect(formatMoney(123_456, currency, locale).replace(/\D/g, ""), currency).toBe("123456");
});

test("19.99 × 3 plus postage is exact", () => {
  expect(formatMoney(orderTotalMinor(1999, 3, 450), "USD", "en")).toBe("$64.47");
});

test.each([
  ["MXN", "en", 49_900, "MX$499.00"],
  ["JPY", "zh", 1980, "JP¥1,980"],
  ["JPY", "en", 1980, "JPY\u00a01,980"],
  ["CNY", "en", 1990, "CN¥19.90"],
  ["CNY", "zh", 1990, "¥19.90"],
  ["USD", "zh", 1990, "US$19.90"],
  ["SEK", "en", 1990, "SEK\u00a019.90"],
  ["THB", "en", 1990, "฿19.90"],
])("%s in %s is written so that it means no other currency", (currency, locale, amountMinor, text) => {
  expect(formatMoney(amountMinor, currency, locale)).toBe(text);
});

test.each(["en", "zh"])("no two currencies have one sign in %s", (locale) => {
  const signs = Intl.supportedValuesOf("currency").map((code) =>
    formatMoney(1, code, locale).replace(/[\d.,\s]/g, ""),
  );
  expect(signs.filter((sign, at) => signs.indexOf(sign) !== at)).toEqual([]);
});
