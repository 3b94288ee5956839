import { expect, test } from "vitest";
import { minorDigits } from "@/lib/base/money";
import { fromStripeAmount, minimumMinor, toStripeAmount } from "./amounts";

test.for([
  ["USD", 500],
  ["JPY", 5],
  ["KRW", 5],
  ["MGA", 5],
  ["KWD", 5000],
  ["ISK", 500],
  ["UGX", 500],
  ["HUF", 500],
  ["TWD", 500],
  ["IDR", 500],
  ["AFN", 500],
] as const)("5 %s is %i at Stripe", ([currency, atStripe]) => {
  expect(toStripeAmount({ amountMinor: 5 * 10 ** minorDigits(currency), currency })).toBe(atStripe);
});

test("every currency comes back from Stripe as it went", () => {
  for (const currency of Intl.supportedValuesOf("currency")) {
    const money = { amountMinor: 199_900, currency };
    expect(fromStripeAmount(toStripeAmount(money), currency.toLowerCase())).toEqual(money);
  }
});

test("a fraction too little is not enough", () => {
  expect(fromStripeAmount(49_999, "isk").amountMinor).toBe(499);
});

test("the least charge is in the shop's unit, and 0 where it is not known", () => {
  expect(["USD", "GBP", "JPY", "HUF", "KWD"].map(minimumMinor)).toEqual([50, 30, 50, 175, 0]);
});
