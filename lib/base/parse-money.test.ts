import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_PRICE_MINOR } from "./bounds";
import { formatMoney, toDecimal } from "./money";
import { parseMoney } from "./parse-money";

test.each([
  ["19.9", "USD", 1990],
  ["19,90", "USD", 1990],
  ["19,9 €", "EUR", 1990],
  [" $ 5 ", "USD", 500],
  ["usd 5.", "USD", 500],
  [".5", "USD", 50],
  ["0", "USD", 0],
  ["¥1,299.00", "CNY", 129_900],
  ["1.299,00", "EUR", 129_900],
  ["1 299", "EUR", 129_900],
  ["1\u202f299,5", "EUR", 129_950],
  ["1’299.50", "CHF", 129_950],
  ["1,299", "USD", 129_900],
  ["1.299.000", "EUR", 129_900_000],
  ["￥１，２９９．５", "CNY", 129_950],
  ["19。9元", "CNY", 1990],
  ["1,00,000", "INR", 10_000_000],
  ["₹12,34,567.50", "INR", 123_456_750],
  ["Rs.1,00,000/-", "PKR", 100_000],
  ["١٬٢٩٩٫٥", "SAR", 129_950],
  ["500円", "JPY", 500],
  ["500.00", "JPY", 500],
  ["1,299", "JPY", 1299],
  ["1.299", "CLP", 1299],
  ["0.299", "KWD", 299],
  ["1,299.500", "KWD", 1_299_500],
  ["20000000", "USD", MAX_PRICE_MINOR],
])("reads %s in %s", (typed, currency, amountMinor) => {
  expect(parseMoney(typed, currency)).toEqual({ amountMinor });
});

test.each([
  [" ", "USD", "empty"],
  ["1.299", "USD", "ambiguous"],
  ["1.299", "EUR", "ambiguous"],
  ["1,299", "EUR", "ambiguous"],
  ["1,299", "KWD", "ambiguous"],
  ["500.000", "JPY", "ambiguous"],
  ["0.299", "USD", "tooManyDecimals"],
  ["19.9999", "USD", "tooManyDecimals"],
  ["19.9", "JPY", "tooManyDecimals"],
  ["-5", "USD", "negative"],
  ["$−5", "USD", "negative"],
  ["€5", "USD", "otherCurrency"],
  ["5元", "USD", "otherCurrency"],
  ["$5", "CNY", "otherCurrency"],
  ["HK$5", "USD", "otherCurrency"],
  ["5 EUR", "USD", "otherCurrency"],
  ["20000000.01", "USD", "tooLarge"],
  ["9".repeat(30), "USD", "tooLarge"],
  ...[
    "free",
    "1e3",
    "5²",
    "1万元",
    "5k",
    "19 90",
    "1,2,3",
    "1,299,00",
    "10-20",
    "(5)",
    "9块9",
    "9".repeat(5000),
  ].map((typed) => [typed, "CNY", "notANumber"]),
  ["1,00,000", "USD", "notANumber"],
  ["1,00,00", "INR", "notANumber"],
  ["kr.50", "DKK", "notANumber"],
])("refuses case %#", (typed, currency, refused) => {
  expect(parseMoney(typed as string, currency as string)).toEqual({ refused });
});

const amounts = fc.integer({ min: 0, max: 9 }).chain((digits) => fc.nat(2 * 10 ** digits));
const RUNS = { seed: 7, numRuns: 400 };

test("an amount written as any country writes it is read right, or called ambiguous", () => {
  const currencies = fc.constantFrom("USD", "CNY", "EUR", "JPY", "KWD", "CLP");
  const locales = fc.constantFrom("en", "zh", "de", "fr", "de-CH", "zh-u-nu-fullwide");
  fc.assert(
    fc.property(amounts, currencies, locales, (amountMinor, currency, locale) => {
      const typed = formatMoney(amountMinor, currency, locale);
      const read = parseMoney(typed, currency);
      const loneMark = /^\D*\d{1,3}[.,]\d{3}\D*$/.test(typed.normalize("NFKC"));
      expect([{ amountMinor }, loneMark && { refused: "ambiguous" }], typed).toContainEqual(read);
    }),
    RUNS,
  );
});

test("a price that a form shows is read back unchanged, in every currency", () => {
  const currencies = fc.constantFrom(...Intl.supportedValuesOf("currency"), ...Array(100).fill("KWD"));
  fc.assert(
    fc.property(amounts, currencies, (amountMinor, currency) => {
      expect(parseMoney(toDecimal(amountMinor, currency), currency)).toEqual({ amountMinor });
    }),
    RUNS,
  );
});
