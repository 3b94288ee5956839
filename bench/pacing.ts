import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "./figures";

export type Timed = { result: string; ms: number };

/** Starts `call` at a steady rate, however long the answers take, until `running` settles. */
export async function paced(
  perSecond: number,
  running: Promise<unknown>,
  call: () => Promise<string>,
): Promise<Timed[]> {
  const calls: Promise<Timed>[] = [];
  const start = performance.now();
  let done = false;
  const stop = (): boolean => (done = true);
  running.then(stop, stop);
  while (!done) {
    while (calls.length < ((performance.now() - start) * perSecond) / 1000) {
      const since = performance.now();
      calls.push(call().then((result) => ({ result, ms: performance.now() - since })));
    }
    await sleep(20);
  }
  return Promise.all(calls);
}

/** Such as "250 pages (p99 12 ms)", for each result that there was. */
export function summary(calls: Timed[]): string {
  return [...new Set(calls.map(({ result }) => result))]
    .map((result) => {
      const times = calls.filter((call) => call.result === result).map(({ ms }) => ms);
      return `${times.length} ${result} (p99 ${Math.round(percentile(times, 99))} ms)`;
    })
    .join(", ");
}

/** Each of `lanes` makes one call after another while `goOn`. Returns how long each took. */
export async function inLanes(
  lanes: number,
  goOn: () => boolean,
  call: () => Promise<unknown>,
): Promise<number[]> {
  const times: number[] = [];
  const lane = async (): Promise<void> => {
    while (goOn()) {
      const since = performance.now();
      await call();
      times.push(performance.now() - since);
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return times;
}
