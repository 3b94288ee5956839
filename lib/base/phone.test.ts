import { expect, test } from "vitest";
import { countryOfTimeZone } from "./countries";
import { parseMobile } from "./phone";

test.each([
  ["+86 138 0013 8000", [], "+8613800138000"],
  ["0086-138-0013-8000", [], "+8613800138000"],
  ["(+86) 13800138000", ["US"], "+8613800138000"],
  ["\u202a＋８６ １３８００１３８０００\u202c", [], "+8613800138000"],
  ["138 0013 8000", ["CN", "DE"], "+8613800138000"],
  ["+49 (0)171 3920012", [], "+491713920012"],
  ["0171/3920012", ["DE"], "+491713920012"],
  ["(202) 555-0100", ["US", "CA"], "+12025550100"],
  ["０９０ー１２３４ー５６７８", ["JP"], "+819012345678"],
  ["090−1234−5678", ["JP", "AQ"], "+819012345678"],
  ["९८७६५ ४३२१०", ["IN"], "+919876543210"],
  ["٠٥٠١٢٣٤٥٦٧", ["SA"], "+966501234567"],
])("%s among %j is %s", (typed, countries, number) => {
  expect(parseMobile(typed, countries)).toMatchObject({ number });
});

test.each([
  ["138 0013 8000", []],
  ["138 0013 8000", ["GB"]],
  ["050 123 4567", ["SA", "AE"]],
])("%s among %j needs its country code", (typed, countries) => {
  expect(parseMobile(typed, countries)).toBe("needsCountryCode");
});

test.each([
  "",
  "12",
  "+86 138",
  "+49 30 23125000",
  "+1 202 555 0100 ext. 4",
  "call +12025550100",
  "1".repeat(99),
])("%j is no mobile number", (typed) => expect(parseMobile(typed, ["US"])).toBeUndefined());

test.each([
  ["Asia/Shanghai", "CN"],
  ["Europe/Berlin", "DE"],
  ["Asia/Kolkata", "IN"],
  ["UTC", undefined],
])("the time zone %s is in %s", (zone, country) => expect(countryOfTimeZone(zone)).toBe(country));
