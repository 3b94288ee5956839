import { expect, test } from "vitest";
import { claimedPercent } from "./counts";

test.each([
  [{ available: 1000, held: 0, sold: 0 }, 0],
  [{ available: 999, held: 1, sold: 0 }, 1],
  [{ available: 50, held: 20, sold: 30 }, 50],
  [{ available: 1, held: 0, sold: 999 }, 99],
  [{ available: 0, held: 1, sold: 0 }, 100],
  [{ available: 0, held: 0, sold: 0 }, 100],
])("%o is %i percent claimed", (counts, percent) => {
  expect(claimedPercent(counts)).toBe(percent);
});
