import { once } from "@/lib/base/once";
import type { ReservationSummary } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb } from "@/lib/platform/mysql/db";
import { type RequestId, readReservationsByKey } from "@/lib/stock/ledger";
import { requestName } from "./purchase";

type Lookup = RequestId & { saleId: number; listingId: number | undefined };

const lookups = once(
  "repeatLookups",
  () =>
    new Batcher<string, Lookup, ReservationSummary | undefined>({
      maxBatch: 500,
      maxWaiting: 20_000,
      async run(_, requests) {
        const { saleId, listingId } = requests[0] as Lookup;
        // The first try may be committing right now, on another process. Its lock is let go only when that is settled.
        if (listingId !== undefined)
          await saleDb().$queryRaw`SELECT id FROM listing WHERE id = ${listingId} LOCK IN SHARE MODE`;
        const reservations = await readReservationsByKey(saleDb(), saleId, requests);
        return requests.map(({ userId, key }) => reservations.get(requestName(userId, key)));
      },
    }),
);

/** The reservation that a key already has, many keys to a query. */
export function findRepeat(lookup: Lookup): Promise<ReservationSummary | undefined> {
  return lookups().add(`${lookup.saleId}:${lookup.listingId}`, lookup);
}
