import { expect, test } from "vitest";
import { RateLimit } from "./rate-limit";

test("a client gets six seconds' allowance at once, then the steady rate, and refusals cost it nothing", () => {
  const limit = new RateLimit<string>(5);
  const admitted = (client, now) =>
    Array.from({ length: 100 }, () => limit.admits(client, now)).filter(Boolean).length;
  expect([
    admitted("a", 0),
    admitted("a", 0),
    admitted("a", 1000),
    admitted("b", 1000),
    admitted("a", 60_000),
  ]).toEqual([30, 0, 5, 30, 30]);
});
