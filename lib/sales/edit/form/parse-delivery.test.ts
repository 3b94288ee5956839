import { expect, test } from "vitest";
import { COUNTRIES } from "@/lib/base/countries";
import { LOCALES } from "@/lib/i18n/locales";
import { parseCountries, parseRate } from "./parse-delivery";

test.each([
  ["19", 190_000],
  [" 19 %", 190_000],
  ["１９％", 190_000],
  ["7,7", 77_000],
  ["8.875%", 88_750],
  [".5", 5000],
  ["0", 0],
  ["100.00000", 1_000_000],
  ...["", "%", ".", "-1", "101", "1.23456", "1 9", "1e1", "19,0,0"].map(
    (typed) => [typed, undefined] as const,
  ),
])("the rate %j is %j millionths", (typed, rate) => {
  expect(parseRate(typed)).toBe(rate);
});

test("countries are read by code or name, and the first unknown one is named", () => {
  expect(parseCountries("de AT, United Kingdom；新加坡、Germany")).toEqual({
    codes: ["DE", "AT", "GB", "SG"],
  });
  expect(parseCountries("DE, Middle Earth")).toEqual({ unreadable: "Middle Earth" });
});

test.each(LOCALES)("every country's name in %s, as the form shows it, is read back", (locale) => {
  const names = new Intl.DisplayNames(locale, { type: "region" });
  expect(parseCountries(COUNTRIES.map((code) => names.of(code)).join(", "))).toEqual({
    codes: [...COUNTRIES],
  });
});

test.each([
  ["USA, U.S., United States of America", ["US"]],
  ["Turkey, Turkiye, Czech Republic, the Netherlands", ["TR", "CZ", "NL"]],
  ["CH AD", ["CH", "AD"]],
  ["Trinidad and Tobago, Saint Lucia, Cote d'Ivoire", ["TT", "LC", "CI"]],
])("%s is read as people write it", (typed, codes) => {
  expect([...new Set(parseCountries(typed).codes)]).toEqual(codes);
});
