import fc from "fast-check";
import { expect, test } from "vitest";
import { exactNumber, parseJsonObject } from "./exact-json";

const parse = (text: string) => parseJsonObject(Buffer.from(text));

test.each([
  ["9007199254740991", 9007199254740991],
  ["1.0", 1],
  ["1E3", 1000],
  ["007", 7],
  ["-5", -5],
  ["11.11", 11.11],
  ["0.0", 0],
])("%s is read", (numeral, value) => expect(exactNumber(numeral)).toBe(value));

test.each([
  "9007199254740992",
  "9007199254740993",
  "1.0000000000000000001",
  "1e21",
  "1e-400",
  "1e999",
  "0x10",
  "1,000",
  "",
])("%j is not", (numeral) => expect(exactNumber(numeral)).toBeUndefined());

test("any text stays as it is, beside a number that is marked", () => {
  const tricky = fc.string({
    unit: fc.constantFrom('"', "\\", ":", ",", "\n", "1e", "9007199254740993", "é"),
  });
  fc.assert(
    fc.property(tricky, (text) => {
      const quoted = JSON.stringify(text);
      expect(parse(`{"a":${quoted},"n":[ -9007199254740993,2.5],"b":${quoted}}`)).toEqual({
        a: text,
        n: [Number.POSITIVE_INFINITY, 2.5],
        b: text,
      });
    }),
    { seed: 3 },
  );
});

test("a byte order mark is skipped, and a malformed number is not repaired", () => {
  expect(parse('\ufeff{"a":1}')).toEqual({ a: 1 });
  expect(parse('{"a":1.2.3}')).toBeUndefined();
});
