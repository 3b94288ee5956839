import { randomInt } from "node:crypto";
import { once } from "@/lib/base/once";
import { config } from "@/lib/platform/config";

/** A client may spend this many seconds' allowance at once, as a crowd does at a sale's start. */
const BURST_SECONDS = 6;
const BUCKET_BITS = 20;
const FNV_PRIME = 0x01000193;

/**
 * Leaky buckets in one process's memory: a fixed million of them, each the time at which it is empty, so that a call
 * allocates nothing and no flood of new clients can push one out. Two clients rarely share one, and cannot choose to.
 */
export class RateLimit<Client extends string | number> {
  readonly #emptyAt = new Float64Array(2 ** BUCKET_BITS);
  readonly #seed = randomInt(2 ** 32);
  readonly #costMs: number;

  constructor(perSecond: number) {
    this.#costMs = 1000 / perSecond;
  }

  #bucketOf(client: string | number): number {
    if (typeof client === "number") return client % 2 ** BUCKET_BITS;
    let hash = this.#seed;
    for (let index = 0; index < client.length; index++) {
      hash = Math.imul(hash ^ client.charCodeAt(index), FNV_PRIME);
      hash ^= hash >>> 15;
    }
    return Math.imul(hash, FNV_PRIME) >>> (32 - BUCKET_BITS);
  }

  /** Not by the wall clock, which could step back and lock everybody out. */
  admits(client: Client, now = performance.now()): boolean {
    const bucket = this.#bucketOf(client);
    const emptyAt = Math.max(this.#emptyAt[bucket] as number, now) + this.#costMs;
    if (emptyAt - now > BURST_SECONDS * 1000) return false;
    this.#emptyAt[bucket] = emptyAt;
    return true;
  }
}

export const addressLimit = once("addressLimit", () => new RateLimit<string>(config().ADDRESS_RATE_LIMIT));
export const buyerLimit = once("buyerLimit", () => new RateLimit<number>(config().BUYER_RATE_LIMIT));
