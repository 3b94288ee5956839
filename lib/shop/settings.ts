import { LRUCache } from "lru-cache";
import { once } from "@/lib/base/once";
import { shopDb } from "@/lib/platform/mysql/db";
import { waitAtMost } from "@/lib/platform/wait-at-most";

/** What the merchant sets in the console. */
export type Settings = { name: string; currency: string; timeZone: string; paymentInstructions: string };

const ROW = { id: 1 };
const PATIENCE_MS = 250;

const cache = once(
  "settings",
  () =>
    new LRUCache<1, Settings>({
      max: 1,
      ttl: 500,
      // Pages that explain an outage need the shop's name too.
      allowStaleOnFetchRejection: true,
      noDeleteOnFetchRejection: true,
      ignoreFetchAbort: true,
      fetchMethod: () =>
        shopDb().setting.findUniqueOrThrow({
          where: ROW,
          select: { name: true, currency: true, timeZone: true, paymentInstructions: true },
        }),
    }),
);

/** Half a second old at most while MySQL answers promptly. `fresh` waits for it. */
export function settings(options?: { fresh: true }): Promise<Settings> {
  const last = options?.fresh || cache().has(1) ? undefined : cache().peek(1, { allowStale: true });
  const reading = cache().forceFetch(1, { forceRefresh: options?.fresh });
  return last ? waitAtMost(PATIENCE_MS, reading).then((read) => read ?? last) : reading;
}
