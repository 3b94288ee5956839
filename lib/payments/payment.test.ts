import { expect, test } from "vitest";
import { methodsFor, outcomeOf } from "./payment";

const PRICE = { amountMinor: 1999, currency: "USD" };

test.for([
  ["unpaid", {}, "accepted"],
  ["expired", {}, "late"],
  ["cancelled", {}, "late"],
  ["paid", {}, "duplicate"],
  ["shipped", { amountMinor: 1 }, "duplicate"],
  ["refunded", {}, "duplicate"],
  ["unpaid", { amountMinor: 2000 }, "mismatch"],
  ["unpaid", { currency: "EUR" }, "mismatch"],
  ["expired", { amountMinor: 1998 }, "mismatch"],
] as const)("money for an order that is %s, with %o, is %s", ([status, difference, outcome]) => {
  expect(outcomeOf({ ...PRICE, ...difference }, status, PRICE)).toBe(outcome);
});

test.for([
  [0, ["free"]],
  [49, ["manual"]],
  [50, ["stripe", "manual"]],
] as const)("a total of %i can be paid by %o", ([totalMinor, names]) => {
  const methods = [
    { name: "stripe", minimumMinor: 50 },
    { name: "manual", minimumMinor: 0 },
  ];
  expect(methodsFor(totalMinor, methods)).toEqual(names);
});
