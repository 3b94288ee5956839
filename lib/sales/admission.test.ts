import fc from "fast-check";
import { expect, test } from "vitest";
import { compileRules, firstFailedRule } from "./admission";

const normalOf = (kind: string, value: string) => compileRules([{ kind, value }])[0]?.normal;

test.each([
  ["country", "germany；法国\nDE", "DE, FR"],
  ["city", " São Paulo，上海市\r\n17;17", "São Paulo, 上海市, 17"],
  ["accountAge", " ０３０ days", "30"],
  ["verifiedEmail", " TRUE ", "true"],
  [
    "allowList",
    '\ufeffid,name,email\r\n1,"Lee, Ann",Ann <ANN@shop.example>\r\n2,Bo,Bo@Shop.example\r\nU7\r\nU7\r\n',
    "ann@shop.example\nBo@Shop.example\nU7",
  ],
])("%s %j is stored as %j", (kind, typed, normal) => {
  expect(normalOf(kind, typed)).toBe(normal);
  expect(normalOf(kind, normal)).toBe(normal);
});

test("a stored list invites the same shoppers as the one that was typed, and stays as it is", () => {
  const cell = fc.constantFrom(
    ...[
      "ann@shop.example",
      "BO@Shop.example",
      '"cy@shop.example"',
      "Di <di@shop.example>",
      "mailto:ed@shop.example",
    ],
    ...[
      "ｆｙ＠ｓｈｏｐ．ｅｘａｍｐｌｅ",
      "gus@shop.example.",
      "U7",
      '"Lee',
      'Ann"',
      '""',
      "id",
      "email",
      " ",
    ],
  );
  const separator = fc.constantFrom(",", "\t", ";", "\n", "\r\n", " ");
  const list = fc.array(fc.tuple(cell, separator), { maxLength: 8 }).map((parts) => parts.flat().join(""));
  const invited = (admission) =>
    ["ann", "bo", "cy", "di", "ed", "fy", "gus"].filter(
      (name) => !firstFailedRule(admission, { email: `${name}@shop.example` }, 0),
    );
  fc.assert(
    fc.property(list, (value) => {
      const typed = compileRules([{ kind: "allowList", value }]);
      fc.pre(Array.isArray(typed));
      const stored = compileRules([{ kind: "allowList", value: typed[0].normal }]);
      expect(stored[0].normal).toBe(typed[0].normal);
      expect(invited(stored)).toEqual(invited(typed));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
