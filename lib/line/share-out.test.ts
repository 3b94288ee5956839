import { expect, test } from "vitest";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { holdings, lockedListing, NOW } from "@/tests/support/locked-listing";
import { shareOut } from "./share-out";

/** Entry n is shopper n's. */
function run(line, free, held = holdings()) {
  const entries = line.map((entry, index) => ({
    id: index + 1,
    userId: index + 1,
    quantity: 1,
    admitted: true,
    ...entry,
  }));
  const { offers, skipped } = shareOut(entries, lockedListing({ stock: [free], limit: 3 }), 1, held, NOW);
  const units = Object.fromEntries([...offers].map(([id, { summary }]) => [id, summary.quantity]));
  return { offers, units, skipped };
}

test("an offer is a hold with the sale's time to pay, under a key of its entry's own", () => {
  expect([...run([{}, {}], 2).offers.values()]).toMatchObject(
    [1, 2].map((id) => ({
      ...{ buyer: { userId: id }, key: `line ${id}`, unitPriceMinor: 1999 },
      summary: { status: "unpaid", payBy: NOW + 900_000 },
    })),
  );
});

test.each([
  ["the first get the units, and the rest keep waiting", [{}, {}, {}], 2, {}, { 1: 1, 2: 1 }, []],
  ["who asked for two gets the last one", [{}, { quantity: 2 }, {}], 2, {}, { 1: 1, 2: 1 }, []],
  ["who holds some gets what the limit leaves", [{ quantity: 3 }, {}], 5, { 1: [2] }, { 1: 1, 2: 1 }, []],
  ["who is at the limit is skipped", [{}, {}], 1, { 1: [3] }, { 2: 1 }, [1]],
  ["who is no longer admitted is skipped", [{ admitted: false }, {}], 1, {}, { 2: 1 }, [1]],
  ["who let too many holds go is skipped", [{}, {}], 1, { 1: [0, MAX_RELEASED_HOLDS] }, { 2: 1 }, [1]],
  ["nobody is skipped before a unit is there for them", [{}, { admitted: false }], 1, {}, { 1: 1 }, []],
])("%s", (_, line, free, held, units, skipped) => {
  const result = run(line, free, holdings(held));
  expect([result.units, result.skipped]).toEqual([units, skipped]);
});
