import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { Lanes } from "@/lib/platform/lanes";
import { saleDb } from "@/lib/platform/mysql/db";
import { announceUnits, MAX_PER_TRANSACTION, releaseInListing } from "./release";
import { isOpen } from "./reservation";

const MAX_PER_READ = 20_000;

const lanes = once(
  "holdExpiryLanes",
  () =>
    new Lanes<number>({
      lanes: 4,
      patienceMs: 400,
      trouble: "Expiring a listing's holds failed, and will run again",
    }),
);

/** Releases the holds that were not checked out in time, in short transactions that take turns with buyers. */
export async function expireHolds(stopping: AbortSignal): Promise<void> {
  const due = await saleDb().$queryRawUnsafe<{ id: number; listingId: number }[]>(
    `SELECT r.id, listing_id AS listingId FROM reservation r FORCE INDEX (reservation_due) LEFT JOIN order_line l ON l.id = r.id
     WHERE status = 'unpaid' AND pay_by <= ? AND l.id IS NULL AND listing_id NOT IN (${[0, ...lanes().inHand]})
     LIMIT ${MAX_PER_READ}`,
    new Date(),
  );
  for (const [listingId, holds] of groupBy(due, (hold) => hold.listingId)) {
    const ids = holds.map(({ id }) => id);
    lanes().add(listingId, async () => {
      const batch = ids.splice(0, MAX_PER_TRANSACTION);
      // Not awaited: a Redis that hangs must not slow the expiry.
      announceUnits(await releaseInListing(listingId, batch, isOpen, { status: "expired", actor: "system" }));
      return ids.length > 0;
    });
  }
  await lanes().run(stopping);
}
