import { LRUCache } from "lru-cache";
import { once } from "@/lib/base/once";
import { config } from "@/lib/infra/config";

/** A client may spend this many seconds' allowance at once, as a crowd does at a sale's start. */
const BURST_SECONDS = 6;
const MAX_CLIENTS = 100_000;

/**
 * A leaky bucket per client, in one process's memory. Each client costs one number, the time at which its
 * bucket is empty, and a call costs no promise or timer, which the general libraries spend on each.
 */
export class RateLimit<Client extends string | number> {
  readonly #emptyAt = new LRUCache<Client, number>({ max: MAX_CLIENTS });
  readonly #costMs: number;

  constructor(perSecond: number) {
    this.#costMs = 1000 / perSecond;
  }

  admits(client: Client, now: number): boolean {
    const emptyAt = Math.max(this.#emptyAt.get(client) ?? now, now) + this.#costMs;
    if (emptyAt - now > BURST_SECONDS * 1000) return false;
    this.#emptyAt.set(client, emptyAt);
    return true;
  }
}

export const addressLimit = once("addressLimit", () => new RateLimit<string>(config().ADDRESS_RATE_LIMIT));
export const buyerLimit = once("buyerLimit", () => new RateLimit<number>(config().BUYER_RATE_LIMIT));
