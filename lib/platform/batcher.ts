import { setTimeout as sleep } from "node:timers/promises";
import { waitAtMost } from "./wait-at-most";

type Waiting<In, Out> = { input: In; resolve: (output: Out) => void; reject: (error: unknown) => void };

type Options<Key, In, Out> = {
  maxBatch: number;
  /** Over all keys. Past it, `add` fails at once. */
  maxWaiting: number;
  /**
   * The least time from one batch's start to the next's, unless that is full. Without it even a trickle keeps
   * batches running back to back, and with them the thread and any lock that they take. A slow batch has had to
   * compete for those, so it is followed by a rest as long as itself.
   */
  everyMs?: number;
  /** One output per input, in the same order. */
  run: (key: Key, inputs: In[]) => Promise<Out[]>;
};

// Made once: under overload, a stack trace per request would cost more than the request.
const OVERLOADED = new Error("Too many requests are waiting");

/** A batch stuck on a dead connection holds up the next for no longer than this. */
const STUCK_MS = 3000;
const LONGEST_REST_MS = 300;

/**
 * Runs one batch at a time per key, and gathers the next meanwhile.
 * There is no timer to fill a batch, so a lone caller waits for nobody.
 */
export class Batcher<Key, In, Out> {
  readonly #queues = new Map<Key, Waiting<In, Out>[]>();
  readonly #options: Options<Key, In, Out>;
  #waiting = 0;

  constructor(options: Options<Key, In, Out>) {
    this.#options = options;
  }

  /** Inputs queued or in a running batch. */
  get depth(): number {
    return this.#waiting;
  }

  add(key: Key, input: In): Promise<Out> {
    if (this.#waiting >= this.#options.maxWaiting) return Promise.reject(OVERLOADED);
    this.#waiting++;
    return new Promise((resolve, reject) => {
      const queue = this.#queues.get(key);
      if (queue) return void queue.push({ input, resolve, reject });
      const fresh = [{ input, resolve, reject }];
      this.#queues.set(key, fresh);
      // After this tick's other sockets have been read.
      setImmediate(() => this.#drain(key, fresh));
    });
  }

  async #drain(key: Key, queue: Waiting<In, Out>[]): Promise<void> {
    const { maxBatch, everyMs } = this.#options;
    while (queue.length > 0) {
      const startedAt = performance.now();
      await waitAtMost(STUCK_MS, this.#run(key, queue.splice(0, maxBatch)));
      const tookMs = performance.now() - startedAt;
      if (everyMs && queue.length < maxBatch)
        await sleep(Math.max(everyMs - tookMs, Math.min(tookMs, LONGEST_REST_MS)));
    }
    this.#queues.delete(key);
  }

  async #run(key: Key, batch: Waiting<In, Out>[]): Promise<void> {
    try {
      const inputs = batch.map(({ input }) => input);
      const outputs = await this.#options.run(key, inputs);
      for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as Out);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    } finally {
      this.#waiting -= batch.length;
    }
  }
}

/** Callers share runs of `work`, but never one that began before they asked. */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  const batcher = new Batcher<0, void, void>({
    maxBatch: 50_000,
    maxWaiting: 50_000,
    run: () => work().then(() => []),
  });
  return () => batcher.add(0);
}
