import { setTimeout as sleep } from "node:timers/promises";
import { logTrouble } from "./log";
import { waitAtMost } from "./wait-at-most";

/** Runs in every process, so it must be safe beside itself. */
export type Job = {
  name: string;
  everyMs: number;
  run: (stopping: AbortSignal) => Promise<void> | void;
  /** After the last run, for work that only this process knows of. */
  finish?: () => Promise<void>;
};

/** A run stuck on a dead connection holds up the next for no longer than this. */
const STUCK_MS = 5000;

async function repeat({ name, everyMs, run, finish }: Job, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const rest = sleep(everyMs, undefined, { signal: stopping }).catch(() => {});
    const running = (async () => run(stopping))().catch((error) =>
      logTrouble(`The ${name} job failed, and will run again`, error),
    );
    await waitAtMost(STUCK_MS, running);
    await rest;
  }
  await finish?.();
}

/** Returns a function that stops them, and waits for the runs in hand. */
export function startJobs(jobs: Job[]): () => Promise<unknown> {
  const controllers = jobs.map((job) => {
    const controller = new AbortController();
    return { controller, ended: repeat(job, controller.signal) };
  });
  return () => {
    for (const { controller } of controllers) controller.abort();
    return Promise.all(controllers.map(({ ended }) => ended));
  };
}
