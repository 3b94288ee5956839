import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Slots } from "./slots";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Work is named by its sender's letter and a number, and runs until it is finished. */
function scene(limits) {
  const slots = new Slots(limits);
  const [started, busy, finishers] = [[], [], new Map()];
  return {
    started,
    busy,
    async ask(names: string[], claim = {}) {
      for (const name of names) {
        const work = () => new Promise((finish) => started.push(name) && finishers.set(name, finish));
        slots.run({ sender: name[0], ...claim }, work).then((result) => result === "busy" && busy.push(name));
      }
      await vi.advanceTimersByTimeAsync(0);
    },
    async finish(...names: string[]) {
      for (const name of names) {
        finishers.get(name)();
        await vi.advanceTimersByTimeAsync(0);
      }
    },
  };
}

test("work waits by rank, and within a rank in order", async () => {
  const { ask, finish, started } = scene({ running: 1, perSender: 1, waiting: 10 });
  await ask(["a", "b", "c"], { rank: 1 });
  await ask(["d", "e"]);
  await finish("a", "d", "e", "b");
  expect(started).toEqual(["a", "d", "e", "b", "c"]);
});

test("a sender takes only its share, and only 500 of its requests wait", async () => {
  const { ask, finish, started, busy } = scene({ running: 3, perSender: 2, waiting: 2000 });
  await ask([...Array.from({ length: 503 }, (_, n) => `a${n}`), "b", "c"]);
  await finish("b", "a0");
  expect([started, busy]).toEqual([["a0", "a1", "b", "c", "a2"], ["a502"]]);
});

test("when too many wait, the last of the lowest rank is busy, and so is whoever waits too long", async () => {
  const { ask, busy } = scene({ running: 1, perSender: 1, waiting: 2 });
  await ask(["a", "b", "c", "d"], { rank: 1 });
  await ask(["e"]);
  expect(busy).toEqual(["d", "c"]);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(busy).toEqual(["d", "c", "b", "e"]);
});

test("one who gives up is never started, and work under way keeps its slot", async () => {
  const { ask, finish, started } = scene({ running: 1, perSender: 1, waiting: 10 });
  const leaving = new AbortController();
  await ask(["a", "b"], { signal: leaving.signal });
  leaving.abort();
  await ask(["c"]);
  expect(started).toEqual(["a"]);
  await finish("a");
  expect(started).toEqual(["a", "c"]);
});

test("long work gives its slot back, up to a bound", async () => {
  const { ask, finish, started } = scene({ running: 1, perSender: 1, waiting: 10, long: 1 });
  await ask(["a", "b", "c"]);
  await vi.advanceTimersByTimeAsync(5000);
  expect(started).toEqual(["a", "b"]);
  await finish("a");
  expect(started).toEqual(["a", "b"]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(started).toEqual(["a", "b", "c"]);
});

test("a limit that falls starts nothing new, and one that rises is filled at the next finish", async () => {
  const limits = { running: 2, perSender: 1, waiting: 10 };
  const { ask, finish, started } = scene(limits);
  await ask(["a", "b", "c", "d", "e", "f"]);
  limits.running = 1;
  await finish("a");
  expect(started).toEqual(["a", "b"]);
  limits.running = 3;
  await finish("b");
  expect(started).toEqual(["a", "b", "c", "d", "e"]);
});
