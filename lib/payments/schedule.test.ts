import { expect, test } from "vitest";
import { nextPoll } from "./schedule";

test.for([5, 60, 900, 12 * 3600])("a hold of %i s is polled sparingly, and in its last second", (seconds) => {
  const payBy = seconds * 1000;
  const polls: number[] = [];
  for (let now = nextPoll(0, payBy, 0); now < payBy; now = nextPoll(0, payBy, now)) polls.push(now);
  expect(polls.at(-1)).toBeGreaterThanOrEqual(payBy - 1000);
  expect(polls.length).toBeLessThan(70);
});
