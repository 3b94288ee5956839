import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { newPlace } from "./places";
import { Queue } from "./queue";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const numbers = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, n) => from + n);

/** A visitor's number is their place. */
function scene(room = 100) {
  const queue = new Queue({ slots: 1, near: 4, room });
  const [served, told, turns] = [[], [], []];
  return {
    queue,
    served,
    told,
    async come(visitors: number[], stay = {}) {
      for (const order of visitors) {
        const { signal } = new AbortController();
        queue
          .wait(
            { id: String(order), order, endsAt: 0 },
            { weight: 1, holdMs: 1000, maxHoldMs: 40_000, signal, ...stay },
          )
          .then(({ kind, done, ahead }) =>
            kind === "turn" ? served.push(order) && turns.push(done) : told.push([order, kind, ahead]),
          );
      }
      await vi.advanceTimersByTimeAsync(0);
    },
    async serve(count = Number.POSITIVE_INFINITY) {
      for (let left = count; left > 0 && turns.length > 0; left--) {
        turns.shift()();
        await vi.advanceTimersByTimeAsync(0);
      }
    },
  };
}

test("those far back are told their number, and are served in order however they come back", async () => {
  const { come, serve, served, told } = scene();
  await come(numbers(0, 7));
  await vi.advanceTimersByTimeAsync(1000);
  expect(told).toEqual(numbers(5, 7).map((order) => [order, "letGo", order]));
  await come([8, 7, 5, 6]);
  expect(served).toEqual([0]);
  await serve();
  expect(served).toEqual(numbers(0, 8));
});

test("one who stays away holds nobody up", async () => {
  const { come, serve, served } = scene();
  await come(numbers(0, 6));
  await vi.advanceTimersByTimeAsync(1000);
  await come([6]);
  await serve();
  expect(served).toEqual([0, 1, 2, 3, 4, 6]);
});

test("the faster the queue moves, the more are near the head", async () => {
  const { come, serve, told } = scene();
  await come(numbers(0, 20));
  await serve(9);
  await vi.advanceTimersByTimeAsync(1000);
  expect(told).toEqual([[20, "letGo", 11]]);
});

test("even the head is let go before a proxy would give up", async () => {
  const { come, told } = scene();
  await come([0, 1]);
  await vi.advanceTimersByTimeAsync(39_000);
  expect(told).toEqual([]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(told).toEqual([[1, "letGo", 1]]);
});

test("without room the last in order must go, whoever came last", async () => {
  const { queue, come, told } = scene(3);
  await come([0, 2, 3, 4, 5]);
  await come([1], { weight: 2 });
  expect(told.map(([order]) => order)).toEqual([5, 4, 3]);
  queue.close();
  await come([]);
  expect(told.slice(3)).toEqual([
    [2, "noRoom", 2],
    [1, "noRoom", 1],
  ]);
});

test("a place is in the queue only once, and one who hangs up gets no turn", async () => {
  const { come, serve, served, told } = scene();
  const leaving = new AbortController();
  await come([0, 1, 1]);
  await come([2], { signal: leaving.signal });
  leaving.abort();
  await serve();
  expect(served).toEqual([0, 1]);
  expect(told.map(([, kind]) => kind)).toEqual(["displaced", "hungUp"]);
});

test("an address's first 300 places are as good as anybody's, and the rest fall behind in their own order", () => {
  const flood = Array.from({ length: 5000 }, () => newPlace("198.51.100.1").order);
  const other = newPlace("198.51.100.2").order;
  expect(flood.filter((order) => order < other)).toHaveLength(300);
  expect(flood).toEqual([...new Set(flood)].sort((a, b) => a - b));
});
