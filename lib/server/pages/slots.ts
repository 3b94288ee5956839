/** An office of a few hundred may click at the same moment. */
const MAX_WAITING_PER_SENDER = 500;
const MAX_WAIT_MS = 20_000;
/** Work that has run this long is waiting for something, and needs no core. */
const LONG_MS = 1000;

type Limits = {
  running: number;
  /** Of those, so that no sender can take them all. */
  perSender: number;
  waiting: number;
  /** This many may give their slot back once they have run long, and go on without. */
  long?: number;
};

/** `sender` is an IP address or an account. A lower `rank` goes first. `signal` ends the wait, but not the work. */
export type Claim = { sender: string; rank?: number; signal?: AbortSignal };

type Share = { running: number; waiting: number };
type Waiter = { share: Share; rank: number; settle: (granted: boolean) => void };

/** Bounds the work under way. The rest waits by rank, and within a rank in order. */
export class Slots {
  readonly #shares = new Map<string, Share>();
  readonly #waiters: Waiter[] = [];
  #running = 0;
  #long = 0;

  constructor(readonly limits: Limits) {}

  async run<T>(claim: Claim, work: () => Promise<T>): Promise<T | "busy"> {
    const share = this.#shares.get(claim.sender) ?? { running: 0, waiting: 0 };
    this.#shares.set(claim.sender, share);
    try {
      return this.#take(share) || (await this.#wait(share, claim)) ? await this.#work(share, work) : "busy";
    } finally {
      if (share.running + share.waiting === 0 && this.#shares.get(claim.sender) === share)
        this.#shares.delete(claim.sender);
    }
  }

  /** A freed slot is passed on at once, so nobody who waits could have had this one. */
  #take(share: Share): boolean {
    if (this.#running >= this.limits.running || share.running >= this.limits.perSender) return false;
    this.#running++;
    share.running++;
    return true;
  }

  #wait(share: Share, { rank = 0, signal }: Claim): Promise<boolean> {
    return new Promise((resolve) => {
      if (share.waiting >= MAX_WAITING_PER_SENDER || signal?.aborted) return resolve(false);
      const settle = (granted: boolean): void => {
        clearTimeout(late);
        signal?.removeEventListener("abort", giveUp);
        this.#waiters.splice(this.#waiters.indexOf(waiter), 1);
        share.waiting--;
        resolve(granted);
      };
      const giveUp = (): void => settle(false);
      const late = setTimeout(giveUp, MAX_WAIT_MS);
      const waiter = { share, rank, settle };
      signal?.addEventListener("abort", giveUp);
      share.waiting++;
      this.#waiters.splice(this.#waiters.findLastIndex((other) => other.rank <= rank) + 1, 0, waiter);
      this.#waiters[this.limits.waiting]?.settle(false);
    });
  }

  async #work<T>(share: Share, work: () => Promise<T>): Promise<T> {
    const { long = 0 } = this.limits;
    let isLong = false;
    const giveSlotBack = (): void => {
      if (isLong || this.#long >= long) return;
      isLong = true;
      this.#long++;
      this.#running--;
      this.#passOn();
    };
    const watch = long > 0 ? setInterval(giveSlotBack, LONG_MS) : undefined;
    try {
      return await work();
    } finally {
      clearInterval(watch);
      if (isLong) this.#long--;
      else this.#running--;
      share.running--;
      this.#passOn();
    }
  }

  #passOn(): void {
    // More than one where the limit has risen.
    while (this.#running < this.limits.running) {
      const next = this.#waiters.find(({ share }) => this.#take(share));
      if (!next) return;
      next.settle(true);
    }
  }
}
