import { randomBytes } from "node:crypto";
import type { LineRefusalCode } from "@/lib/base/codes";
import { orderTotalMinor } from "@/lib/base/money";
import type { BuyBody } from "@/lib/base/wire";
import { type Claims, IN_LINE, type Wish } from "@/lib/households/claims";
import type { Household } from "@/lib/households/household-of";
import { availableUnits, closedBecause, hasDraw, isDrawOnly } from "@/lib/sales/sale";
import { holdingOf, type Ledger, type LockedItem, type LockedListing } from "@/lib/stock/buying/decide";
import type { Refusal } from "@/lib/stock/buying/purchase";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { type Entry, stillStands } from "./entry";

const MAX_WAITING_PER_ITEM = 1_000_000;
/** Leaving and joining again leaves a row each time. */
const MAX_ENTRIES_PER_SHOPPER = 50;
const TICKET_LENGTH = 20;

export type JoinRequest = {
  wish: BuyBody;
  userId: number;
  household: Household;
  deadline: number;
  rulesRevision: number;
};

export type Joined =
  | { code: "OK"; ticket: string; itemId: number; repeat: boolean }
  | Refusal
  | { [Code in LineRefusalCode]: { code: Code } }[LineRefusalCode];

/** STALE: the sale changed since the request was admitted, so it starts over. */
export type JoinDecision = Joined | { code: "STALE" };

export type NewEntry = Pick<Entry, "itemId" | "userId" | "quantity" | "ticket">;

/** What was read under the listing's lock. `entries` are by user id, and of this listing only. */
export type LineState = {
  listing: LockedListing;
  entries: Map<number, Entry[]>;
  holdings: Ledger["holdings"];
  /** Those who had an entry removed, in any listing of the sale. */
  removedUsers: Set<number>;
  /** Where the sale has a limit per household. `wishes` leave out those whom it does not count. */
  households?: { claims: Claims; wishes: Map<JoinRequest, Wish> };
};

/** A household has one place in a listing's line, and one limit. */
function householdRefusal(request: JoinRequest, { households, listing }: LineState): Joined | undefined {
  if (!households) return undefined;
  const { claims, wishes } = households;
  const wish = wishes.get(request);
  if (!wish) return request.household === null ? { code: "ADDRESS_REQUIRED" } : undefined;
  const full = claims.unitsOrdered(wish) + request.wish.quantity > listing.limitPerBuyer;
  return full || claims.hasAnotherInLine(wish, request.userId) ? { code: "HOUSEHOLD_LIMIT" } : undefined;
}

function refusalOf(request: JoinRequest, state: LineState, now: number): JoinDecision | undefined {
  const { wish, userId } = request;
  const { sale, items, limitPerBuyer } = state.listing;
  const item = items.get(wish.itemId);
  if (now >= request.deadline) return { code: "BUSY" };
  if (!item || request.rulesRevision !== sale.rulesRevision) return { code: "STALE" };
  const closed = sale.storefront ? closedBecause(sale, now) : "NOT_FOUND";
  if (closed) return { code: closed };
  if (state.removedUsers.has(userId)) return { code: "ENTRY_REMOVED" };
  const totalMinor = orderTotalMinor(item.priceMinor, wish.quantity, sale.postageMinor);
  if ((wish.totalMinor ?? totalMinor) !== totalMinor) return { code: "PRICE_CHANGED" };
  const { units, releasedHolds } = holdingOf(state.holdings, { userId, apiBuyer: null });
  if (releasedHolds >= MAX_RELEASED_HOLDS) return { code: "TOO_MANY_HOLDS" };
  if (units + wish.quantity > limitPerBuyer) return { code: "QUOTA_EXCEEDED" };
  // One entry would take the free units away from everybody who is clicking Buy.
  if (!isDrawOnly(sale, now) && availableUnits(item) > 0) return { code: "IN_STOCK" };
  const tries = state.entries.get(userId)?.length ?? 0;
  if (item.waitingCount >= MAX_WAITING_PER_ITEM || tries >= MAX_ENTRIES_PER_SHOPPER)
    return { code: "LINE_FULL" };
  return householdRefusal(request, state);
}

/** Decides a batch in the order of arrival. Uses up `state`. */
export function decideEntries(
  batch: JoinRequest[],
  state: LineState,
  now: number,
): { decisions: JoinDecision[]; added: NewEntry[] } {
  const { sale } = state.listing;
  // A waitlist takes a shopper once for each size, a draw once for all sizes.
  const slotOf = (userId: number, itemId: number): string => `${userId}:${hasDraw(sale) ? "" : itemId}`;
  const standing = new Map<string, NewEntry>(
    [...state.entries.values()]
      .flat()
      .filter((entry) => stillStands(entry, sale.mode))
      .map((entry) => [slotOf(entry.userId, entry.itemId), entry]),
  );
  const random = randomBytes((batch.length * TICKET_LENGTH) / 2).toString("hex");
  const added: NewEntry[] = [];
  const decisions = batch.map((request, index): JoinDecision => {
    const { itemId, quantity } = request.wish;
    const slot = slotOf(request.userId, itemId);
    const earlier = standing.get(slot);
    if (earlier) return { code: "OK", ticket: earlier.ticket, itemId: earlier.itemId, repeat: true };
    const refusal = refusalOf(request, state, now);
    if (refusal) return refusal;

    const ticket = random.slice(index * TICKET_LENGTH, (index + 1) * TICKET_LENGTH);
    const entry = { itemId, userId: request.userId, quantity, ticket };
    (state.listing.items.get(itemId) as LockedItem).waitingCount++;
    standing.set(slot, entry);
    added.push(entry);
    const wish = state.households?.wishes.get(request);
    if (wish) state.households?.claims.add({ ...wish, userId: request.userId, orderId: IN_LINE, units: 1 });
    return { code: "OK", ticket, itemId, repeat: false };
  });
  return { decisions, added };
}
