import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { readClaims, writeClaims } from "@/lib/households/claim-store";
import type { Wish } from "@/lib/households/claims";
import { homeAt } from "@/lib/households/home";
import { Batcher } from "@/lib/platform/batcher";
import type { Transaction } from "@/lib/platform/mysql/db";
import { timeSql } from "@/lib/platform/mysql/sql";
import type { PostageZone } from "@/lib/shop/delivery";
import { readHoldings, readLockedListing } from "@/lib/stock/ledger";
import { withListingLock } from "@/lib/stock/locks";
import {
  decideEntries,
  type JoinDecision,
  type JoinRequest,
  type LineState,
  type NewEntry,
} from "./decide-entries";
import { takesEntries } from "./entry";
import { keepPostage } from "./entry-postage";
import { countWaiting, giveUp, readEntries } from "./entry-store";

// One transaction for all the entries that gathered while the last one committed.

async function lastPlace(tx: Transaction, saleId: number, itemId: number): Promise<number> {
  const [last] = await tx.$queryRaw<{ place: number }[]>`
    SELECT place FROM line_entry FORCE INDEX (entry_arrival)
    WHERE sale_id = ${saleId} AND item_id = ${itemId} AND in_draw = FALSE ORDER BY id DESC LIMIT 1`;
  return last?.place ?? 0;
}

async function insertEntries(
  tx: Transaction,
  saleId: number,
  listingId: number,
  entries: NewEntry[],
  inDraw: boolean,
  postageZones: PostageZone[] | undefined,
): Promise<void> {
  const postage = postageZones ? `'${await keepPostage(tx, listingId, postageZones)}'` : "NULL";
  const createdAt = timeSql(Date.now());
  const rows: string[] = [];
  for (const [itemId, own] of groupBy(entries, (entry) => entry.itemId)) {
    let place = inDraw ? 0 : await lastPlace(tx, saleId, itemId);
    for (const { userId, quantity, ticket } of own)
      rows.push(
        `(${saleId},${listingId},${itemId},${userId},${quantity},'${ticket}',${inDraw},${inDraw ? "NULL" : ++place},${createdAt},${postage})`,
      );
    await countWaiting(tx, saleId, itemId, own.length);
  }
  await tx.$executeRawUnsafe(
    `INSERT INTO line_entry (sale_id, listing_id, item_id, user_id, quantity, ticket, in_draw, place, created_at, postage_digest) VALUES ${rows}`,
  );
}

async function readHouseholds(
  tx: Transaction,
  listingId: number,
  batch: JoinRequest[],
): Promise<LineState["households"]> {
  const wishes = new Map<JoinRequest, Wish>();
  for (const request of batch) {
    const { household } = request;
    if (household && household !== "exempt") wishes.set(request, { listingId, home: homeAt(household) });
  }
  return {
    wishes,
    claims: await readClaims(tx, (batch[0] as JoinRequest).wish.saleId, [...wishes.values()]),
  };
}

function commit(listingId: number, batch: JoinRequest[]): Promise<JoinDecision[]> {
  const { wish, postageZones } = batch[0] as JoinRequest;
  const { saleId } = wish;
  const userIds = batch.map(({ userId }) => userId);
  const buyers = userIds.map((userId) => ({ userId, apiBuyer: null }));
  return withListingLock(listingId, async (tx) => {
    const listing = await readLockedListing(tx, listingId);
    if (!listing) return batch.map(() => ({ code: "STALE" }));
    const entries = await readEntries(tx, saleId, userIds);
    const removedUsers = new Set(
      userIds.filter((userId) => entries.get(userId)?.some(({ status }) => status === "removed")),
    );
    for (const [userId, own] of entries)
      entries.set(
        userId,
        own.filter((entry) => entry.listingId === listingId),
      );
    const holdings = await readHoldings(tx, saleId, listingId, buyers);
    const households = listing.sale.perHousehold ? await readHouseholds(tx, listingId, batch) : undefined;
    const now = Date.now();
    const { decisions, added, replaced } = decideEntries(
      batch,
      { listing, entries, holdings, removedUsers, households },
      now,
    );
    if (households) await writeClaims(tx, households.claims);
    const drawOpen = takesEntries(listing.sale, now);
    await giveUp(tx, saleId, replaced, drawOpen);
    if (added.length > 0) await insertEntries(tx, saleId, listingId, added, drawOpen, postageZones);
    return decisions;
  });
}

const writer = once("entryWriter", () => new Batcher({ maxBatch: 500, maxWaiting: 20_000, run: commit }));

/** Resolves after the commit. */
export function writeEntry(listingId: number, request: JoinRequest): Promise<JoinDecision> {
  return writer().add(listingId, request);
}
