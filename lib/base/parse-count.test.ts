import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCount } from "./parse-count";

const RANGE = { min: -1_000_000, max: 1_000_000 };

test.each([
  [" 50 ", 50],
  ["５０", 50],
  ["+5", 5],
  ["−5", -5],
  ["－ ５", -5],
  ["-0", 0],
  ["007", 7],
  ["10.0", 10],
  ["1,000", 1000],
  ["1 000", 1000],
  ["1.000.000", 1_000_000],
])("reads %s", (typed, count) => {
  expect(parseCount(typed, RANGE)).toEqual({ count });
});

test.each([
  ["", "empty"],
  ["1.000", "ambiguous"],
  ["1,5", "notWhole"],
  ["2.5", "notWhole"],
  ["1e3", "notANumber"],
  ["0x10", "notANumber"],
  ["5 5", "notANumber"],
  ["--5", "notANumber"],
  ["-", "notANumber"],
  ["1000001", "tooLarge"],
  ["-1000001", "tooSmall"],
])("refuses %s", (typed, refused) => {
  expect(parseCount(typed, RANGE)).toEqual({ refused });
});

test("reads back any whole number, grouped or not", () => {
  const locales = fc.constantFrom("en", "fr", "de-CH", "zh-u-nu-fullwide");
  fc.assert(
    fc.property(fc.integer(RANGE), locales, fc.boolean(), (count, locale, useGrouping) => {
      expect(parseCount(count.toLocaleString(locale, { useGrouping }), RANGE)).toEqual({ count });
    }),
    { seed: 7 },
  );
});
