import fc from "fast-check";
import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test.each(["/", "/en/sales/3", "/zh/sales/3?item=2#buy", "/en/goods?q=%2F%2Fa"])("keeps %s", (path) => {
  expect(returnPath(path)).toBe(path);
});

test("encodes what cannot stand in a header", () => {
  expect(returnPath("/zh/商\r\nSet-Cookie: a")).toBe("/zh/%E5%95%86Set-Cookie:%20a");
});

test.each([
  ["https://evil.example"],
  ["//evil.example"],
  ["///evil.example"],
  ["/\\evil.example"],
  ["\\\\evil.example"],
  ["/\t/evil.example"],
  ["/\n/evil.example"],
  ["/.//evil.example"],
  ["/en/..//evil.example"],
  ["/%2e//evil.example"],
  ["//shop.invalid//evil.example"],
  [" //evil.example"],
  ["javascript:alert(1)"],
  ["@evil.example"],
  ["//"],
  [""],
  [`/${"a".repeat(2000)}`],
  [["/en", "/zh"]],
  [undefined],
])("refuses %j", (next) => {
  expect(returnPath(next)).toBeUndefined();
});

test("whatever it returns stays on the shop's origin", () => {
  const piece = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "%2e",
    "%2f",
    "\t",
    "\n",
    "@",
    ":",
    "?",
    "#",
    "a.example",
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const path = returnPath(`/${pieces.join("")}`) ?? "/";
      expect(new URL(path, "https://shop.example/en/login").origin).toBe("https://shop.example");
    }),
    { seed: 1, numRuns: 3000 },
  );
});
