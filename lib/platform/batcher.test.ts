import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Batcher, coalesce } from "./batcher";

function heldBatcher(options = {}) {
  const batches = [];
  const run = (_, inputs) =>
    new Promise((resolve, reject) =>
      batches.push({ inputs, reject, finish: () => resolve(inputs.map((n) => n * 2)) }),
    );
  return { batches, batcher: new Batcher({ maxBatch: 2, maxWaiting: 10, run, ...options }) };
}

test("the next batch gathers while one runs, and a failure takes only its own batch", async () => {
  const { batches, batcher } = heldBatcher();
  const first = batcher.add("key", 1);
  await nextTurn();
  const rest = Promise.all([2, 3, 4].map((n) => batcher.add("key", n)));
  await nextTurn();
  expect(batches.map(({ inputs }) => inputs)).toEqual([[1]]);
  batches[0].reject(new Error("lost"));
  await expect(first).rejects.toThrow("lost");
  for (const index of [1, 2]) await nextTurn().then(() => batches[index].finish());
  expect(await rest).toEqual([4, 6, 8]);
  expect(batches.map(({ inputs }) => inputs)).toEqual([[1], [2, 3], [4]]);
});

test("with everyMs, a lone caller and a full batch start at once, and a part of one waits", async () => {
  const { batches, batcher } = heldBatcher({ everyMs: 2 ** 30 });
  batcher.add("key", 1);
  await nextTurn();
  for (const n of [2, 3, 4]) batcher.add("key", n);
  for (const index of [0, 1]) {
    batches[index].finish();
    await nextTurn();
  }
  expect(batches.map(({ inputs }) => inputs)).toEqual([[1], [2, 3]]);
});

test("past its bound it refuses at once, and takes more once there is room", async () => {
  const { batches, batcher } = heldBatcher({ maxWaiting: 1 });
  const first = batcher.add("a", 1);
  await expect(batcher.add("b", 2)).rejects.toThrow("Too many");
  await nextTurn();
  batches[0].finish();
  await first;
  expect(batcher.depth).toBe(0);
});

test("a coalesced call never joins a run that began before it", async () => {
  const seen = [];
  let version = 1;
  const refresh = coalesce(async () => {
    seen.push(version);
    await nextTurn();
    await nextTurn();
  });
  const early = [refresh(), refresh()];
  await nextTurn();
  version = 2;
  await Promise.all([...early, refresh(), refresh()]);
  expect(seen).toEqual([1, 2]);
});
