import fc from "fast-check";
import { expect, test } from "vitest";
import { betterReading, readClock } from "./clock";

test("a reading is off by no more than it admits, however the round trip was split", () => {
  const legMs = fc.nat(5000);
  fc.assert(
    fc.property(
      fc.integer({ min: -600_000, max: 600_000 }),
      legMs,
      legMs,
      (trueOffsetMs, thereMs, backMs) => {
        const { offsetMs, errorMs } = readClock(thereMs + trueOffsetMs, thereMs + backMs, thereMs + backMs);
        expect(Math.abs(offsetMs - trueOffsetMs)).toBeLessThanOrEqual(errorMs);
      },
    ),
    { seed: 1 },
  );
});

test("a slow answer does not spoil a good reading, unless the browser's clock has moved", () => {
  const good = { offsetMs: 0, errorMs: 20 };
  const slow = { offsetMs: 1500, errorMs: 2000 };
  const moved = { offsetMs: 600_000, errorMs: 2000 };
  expect(betterReading(good, slow)).toBe(good);
  expect(betterReading(slow, good)).toBe(good);
  expect(betterReading(good, moved)).toBe(moved);
});
