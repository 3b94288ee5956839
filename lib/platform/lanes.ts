import { logTrouble } from "./log";
import { waitAtMost } from "./wait-at-most";

const MAX_LISTINGS_IN_HAND = 2000;

/** A short piece of work on one listing. Returns whether it wants to run again, after the other listings. */
type Task = () => Promise<boolean>;

type Options = {
  lanes: number;
  /** A run leaves slow listings to their lanes after this long, so that the next run starts on time. */
  patienceMs: number;
  /** Logged when a task fails, which drops its listing until it is added again. */
  trouble: string;
};

/** A job's work on listings, a few at a time, so that one whose lock is stuck does not hold up the others. */
export class Lanes {
  readonly #options: Options;
  readonly #inHand = new Map<number, Task>();
  readonly #queue: number[] = [];
  #busy = 0;

  constructor(options: Options) {
    this.#options = options;
  }

  /** The listings that are queued or in a lane. */
  get inHand(): Iterable<number> {
    return this.#inHand.keys();
  }

  /** Does nothing for a listing in hand, or past the bound: a later run finds its work again. */
  add(listingId: number, task: Task): void {
    if (this.#inHand.has(listingId) || this.#inHand.size >= MAX_LISTINGS_IN_HAND) return;
    this.#inHand.set(listingId, task);
    this.#queue.push(listingId);
  }

  async run(stopping: AbortSignal): Promise<void> {
    const started = Array.from({ length: this.#options.lanes - this.#busy }, () => this.#runLane(stopping));
    await waitAtMost(this.#options.patienceMs, Promise.all(started));
  }

  async #runLane(stopping: AbortSignal): Promise<void> {
    this.#busy++;
    while (this.#queue.length > 0 && !stopping.aborted) {
      const listingId = this.#queue.shift() as number;
      const task = this.#inHand.get(listingId) as Task;
      const wantsMore = await task().catch((error) => logTrouble(this.#options.trouble, error));
      if (wantsMore) this.#queue.push(listingId);
      else this.#inHand.delete(listingId);
    }
    this.#busy--;
  }
}
