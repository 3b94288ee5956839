import { logTrouble } from "./log";
import { waitAtMost } from "./wait-at-most";

const MAX_IN_HAND = 2000;

/** A short piece of work on one listing. Returns whether it wants to run again, after the other listings. */
type Task = () => Promise<boolean>;

type Options = {
  lanes: number;
  /** A run leaves slow listings to their lanes after this long, so that the next run starts on time. */
  patienceMs: number;
  /** Logged when a task fails, which drops its listing until it is added again. */
  trouble: string;
};

/** A job's work on listings, or on groups of them, a few at a time, so that one whose lock is stuck does not hold up the others. */
export class Lanes<Key = number> {
  readonly #options: Options;
  readonly #inHand = new Map<Key, Task>();
  readonly #queue: Key[] = [];
  #busy = 0;

  constructor(options: Options) {
    this.#options = options;
  }

  /** The listings that are queued or in a lane. */
  get inHand(): Iterable<Key> {
    return this.#inHand.keys();
  }

  /** Does nothing for a listing in hand, or past the bound: a later run finds its work again. */
  add(key: Key, task: Task): void {
    if (this.#inHand.has(key) || this.#inHand.size >= MAX_IN_HAND) return;
    this.#inHand.set(key, task);
    this.#queue.push(key);
  }

  async run(stopping: AbortSignal): Promise<void> {
    const started = Array.from({ length: this.#options.lanes - this.#busy }, () => this.#runLane(stopping));
    await waitAtMost(this.#options.patienceMs, Promise.all(started));
  }

  async #runLane(stopping: AbortSignal): Promise<void> {
    this.#busy++;
    while (this.#queue.length > 0 && !stopping.aborted) {
      const key = this.#queue.shift() as Key;
      const task = this.#inHand.get(key) as Task;
      const wantsMore = await task().catch((error) => logTrouble(this.#options.trouble, error));
      if (wantsMore) this.#queue.push(key);
      else this.#inHand.delete(key);
    }
    this.#busy--;
  }
}
