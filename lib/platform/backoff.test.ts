import { expect, onTestFinished, test, vi } from "vitest";
import { Backoff } from "./backoff";

test("the wait doubles up to its longest, and a success ends it", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const backoff = new Backoff(5000);
  const secondsAfterFailure = () => {
    backoff.record({ failed: true });
    let seconds = 0;
    for (; backoff.isWaiting; seconds++) vi.advanceTimersByTime(1000);
    return seconds;
  };
  expect(Array.from({ length: 5 }, secondsAfterFailure)).toEqual([1, 2, 4, 5, 5]);
  backoff.record({ failed: true });
  backoff.record({ failed: false });
  expect([backoff.isFailing, backoff.isWaiting, secondsAfterFailure()]).toEqual([false, false, 1]);
});
