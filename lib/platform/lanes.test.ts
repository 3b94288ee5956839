import { expect, test, vi } from "vitest";
import { Lanes } from "./lanes";

vi.mock("./log");

const { signal } = new AbortController();

test("a stuck listing keeps its lane, and the others take turns in the rest", async () => {
  const lanes = new Lanes({ lanes: 2, patienceMs: 10, trouble: "" });
  const tasks = [];
  const wanting = (name, count) => async () => tasks.push(name) && --count > 0;
  lanes.add(1, () => new Promise(() => {}));
  lanes.add(2, wanting("a", 3));
  lanes.add(3, wanting("b", 2));
  await lanes.run(signal);
  lanes.add(1, wanting("twice", 1));
  lanes.add(2, wanting("c", 1));
  await lanes.run(signal);
  expect(tasks).toEqual(["a", "b", "a", "b", "a", "c"]);
  expect([...lanes.inHand]).toEqual([1]);
});

test("a task that fails frees its listing and its lane", async () => {
  const lanes = new Lanes({ lanes: 1, patienceMs: 1000, trouble: "" });
  const next = vi.fn(async () => false);
  lanes.add(1, () => Promise.reject(new Error("lost")));
  lanes.add(2, next);
  await lanes.run(signal);
  expect(next).toHaveBeenCalledOnce();
  expect([...lanes.inHand]).toEqual([]);
});
