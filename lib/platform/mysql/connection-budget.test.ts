import fc from "fast-check";
import { expect, test } from "vitest";
import { planBudget, poolSize } from "./connection-budget";

test.each([
  { allowed: 151, wanted: { workers: 1 }, workers: 1, pools: [16, 16] },
  { allowed: 151, wanted: { workers: 8 }, workers: 8, pools: [4, 2] },
  { allowed: 60, wanted: { workers: 8 }, workers: 3, pools: [4, 2] },
  { allowed: 1000, wanted: { workers: 8, connections: 250 }, workers: 8, pools: [9, 4] },
  { allowed: 40, wanted: { workers: 8, connections: 250 }, workers: 2, pools: [5, 2] },
])("$allowed connections for $wanted", ({ allowed, wanted, workers, pools }) => {
  const budget = planBudget(allowed, wanted);
  expect([budget.workers, poolSize("sale", budget), poolSize("shop", budget)]).toEqual([workers, ...pools]);
});

test("an instance never plans for more than it may open", () => {
  const wishes = fc.record({
    workers: fc.integer({ min: 1, max: 64 }),
    connections: fc.option(fc.integer({ min: 15, max: 3000 }), { nil: undefined }),
  });
  fc.assert(
    fc.property(fc.integer({ min: 19, max: 3000 }), wishes, (allowed, wanted) => {
      const budget = planBudget(allowed, wanted);
      const perProcess = poolSize("sale", budget) + poolSize("shop", budget) + 1;
      expect(budget.workers * (2 * perProcess + 1)).toBeLessThanOrEqual(
        Math.min(allowed, wanted.connections ?? allowed * 0.8),
      );
      expect(poolSize("shop", budget)).toBeGreaterThanOrEqual(2);
    }),
    { seed: 1, numRuns: 500 },
  );
});
