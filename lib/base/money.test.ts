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

test("19.99 × 3 plus postage is exact", () => {
  expect(formatMoney(orderTotalMinor(1999, 3, 450), "USD", "en")).toBe("$64.47");
});
