import type { Reply } from "@/lib/api/http";
import { BUSY_PAGE } from "./busy-page";

/** An office of a few hundred may click at the same moment. */
const MAX_WAITING_PER_ADDRESS = 500;
const MAX_WAITING = 2000;
const MAX_WAIT_MS = 10_000;

type Share = { running: number; waiting: Set<(granted: boolean) => void> };

/** Bounds the work under way, so that no address can take it all: past its share, an address waits for itself. */
export class Slots {
  readonly #shares = new Map<string, Share>();
  #running = 0;
  #waiting = 0;

  constructor(readonly limits: { inAll: number; perAddress: number }) {}

  /** The busy page when there was no slot to be had. */
  async run<T>(address: string, work: () => Promise<T>): Promise<T | Reply> {
    const share = this.#shares.get(address) ?? { running: 0, waiting: new Set() };
    if (share.running < this.limits.perAddress) {
      if (this.#running >= this.limits.inAll) return BUSY_PAGE;
      this.#shares.set(address, share);
      this.#running++;
      share.running++;
    } else if (!(await this.#wait(share))) return BUSY_PAGE;
    try {
      return await work();
    } finally {
      this.#passOn(address, share);
    }
  }

  async #wait({ waiting }: Share): Promise<boolean> {
    if (waiting.size >= MAX_WAITING_PER_ADDRESS || this.#waiting >= MAX_WAITING) return false;
    return new Promise((resolve) => {
      const settle = (granted: boolean): void => {
        clearTimeout(late);
        waiting.delete(settle);
        this.#waiting--;
        resolve(granted);
      };
      const late = setTimeout(settle, MAX_WAIT_MS, false);
      waiting.add(settle);
      this.#waiting++;
    });
  }

  #passOn(address: string, share: Share): void {
    const [next] = share.waiting;
    if (next) {
      next(true);
      return;
    }
    this.#running--;
    if (--share.running === 0) this.#shares.delete(address);
  }
}
