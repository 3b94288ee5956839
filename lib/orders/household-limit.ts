import { groupBy } from "@/lib/base/group-by";
import { readClaims, writeClaims } from "@/lib/households/claim-store";
import type { Claim, Claims, Wish } from "@/lib/households/claims";
import type { Home } from "@/lib/households/home";
import type { Transaction } from "@/lib/platform/mysql/db";
import type { Reservation } from "@/lib/stock/reservation";
import type { Order } from "./order";

// In a sale with a limit per household, each listing's limit holds over all the orders that go to one.

/** What was read under the listings' locks. `limits` are by listing. */
export type HouseholdRoom = { claims: Claims; limits: Map<number, number> };

export async function readHouseholdRoom(
  tx: Transaction,
  saleId: number,
  wishes: Wish[],
): Promise<HouseholdRoom> {
  const ids = [...new Set(wishes.map(({ listingId }) => listingId))];
  const listings = await tx.listing.findMany({ where: { id: { in: ids } } });
  return {
    claims: await readClaims(tx, saleId, wishes),
    limits: new Map(listings.map(({ id, limitPerBuyer }) => [id, limitPerBuyer])),
  };
}

/** Adds an order's claims to `room`, unless they would take its household above a limit. */
export function claimRoom(room: HouseholdRoom, orderId: number, lines: Reservation[], home: Home): boolean {
  const claims = [...groupBy(lines, ({ listingId }) => listingId)].map(
    ([listingId, own]): Claim => ({
      ...{ listingId, home, orderId, userId: (own[0] as Reservation).userId },
      units: own.reduce((sum, { quantity, refundedQuantity }) => sum + quantity - refundedQuantity, 0),
    }),
  );
  const fits = claims.every(
    (claim) =>
      claim.units === 0 ||
      room.claims.unitsOrdered(claim, orderId) + claim.units <= (room.limits.get(claim.listingId) ?? 0),
  );
  if (fits) for (const claim of claims) room.claims.add(claim);
  return fits;
}

/** Under the order's listings' locks. Says whether the household there has room for it. */
export async function claimHome(tx: Transaction, { id, saleId, lines }: Order, home: Home): Promise<boolean> {
  const wishes = lines.map(({ listingId }) => ({ listingId, home }));
  const room = await readHouseholdRoom(tx, saleId, wishes);
  const fits = claimRoom(room, id, lines, home);
  await writeClaims(tx, room.claims);
  return fits;
}
