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
