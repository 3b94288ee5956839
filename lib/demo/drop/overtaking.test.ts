import { expect, test } from "vitest";
import { mostOvertakers } from "./overtaking";

const servedAt = (...times: number[]) => times.map((time, askedAt) => ({ askedAt, servedAt: time }));

test("it counts those who got ahead of the unluckiest", () => {
  expect(mostOvertakers([])).toBe(0);
  expect(mostOvertakers(servedAt(5, 6, 6, 7))).toBe(0);
  expect(mostOvertakers(servedAt(6, 5, 8, 7))).toBe(1);
  expect(mostOvertakers(servedAt(9, 5, 6, 7).reverse())).toBe(3);
});
