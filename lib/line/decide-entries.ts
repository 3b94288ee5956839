import { randomBytes } from "node:crypto";
import type { LineRefusalCode } from "@/lib/base/codes";
import type { JoinBody } from "@/lib/base/line-wire";
import { orderTotalMinor } from "@/lib/base/money";
import { type Claims, IN_LINE, type Wish } from "@/lib/households/claims";
import type { Household } from "@/lib/households/household-of";
import { availableUnits, closedBecause, hasDraw, isDrawOnly } from "@/lib/sales/sale";
import type { PostageZone } from "@/lib/shop/delivery";
import { holdingOf, type Ledger, type LockedItem, type LockedListing } from "@/lib/stock/buying/decide";
import type { Refusal } from "@/lib/stock/buying/purchase";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { type Entry, stillStands, takesEntries } from "./entry";

const MAX_WAITING_PER_ITEM = 1_000_000;
/** Leaving and joining again leaves a row each time. */
const MAX_ENTRIES_PER_SHOPPER = 50;
const TICKET_LENGTH = 20;

export type JoinRequest = {
  wish: JoinBody;
  userId: number;
  household: Household;
  deadline: number;
  rulesRevision: number;
  /** The shop's table, in a sale that charges by it. */
  postageZones?: PostageZone[];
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

/** The entry that the wish takes the place of. A ticket that has won, or may be winning this instant, stays. */
function replacedBy(wish: JoinBody, own: Entry[], { sale }: LockedListing, now: number): Entry | undefined {
  const entry = own.find(({ ticket, status }) => ticket === wish.replaces && status === "waiting");
  if (!entry || (entry.itemId === wish.itemId && entry.quantity === wish.quantity)) return undefined;
  const hasLost = sale.drawStage === "drawn" && entry.drawResult !== "won";
  return !entry.inDraw || hasLost || takesEntries(sale, now) ? entry : undefined;
}

/** Decides a batch in the order of arrival. Uses up `state`. */
export function decideEntries(
  batch: JoinRequest[],
  state: LineState,
  now: number,
): { decisions: JoinDecision[]; added: NewEntry[]; replaced: Entry[] } {
  const { sale, items } = state.listing;
  const random = randomBytes((batch.length * TICKET_LENGTH) / 2).toString("hex");
  const added: NewEntry[] = [];
  const addedByUser = new Map<number, NewEntry[]>();
  const replaced = new Set<Entry>();
  const decisions = batch.map((request, index): JoinDecision => {
    const { userId, wish } = request;
    const { itemId, quantity } = wish;
    const standing = (state.entries.get(userId) ?? []).filter(
      (entry) => !replaced.has(entry) && stillStands(entry, sale.mode, wish.knownOrderId),
    );
    const old = replacedBy(wish, standing, state.listing, now);
    const justAdded = addedByUser.get(userId) ?? [];
    // A waitlist takes a shopper once for each size, a draw once for all sizes.
    const earlier = [...standing, ...justAdded].findLast(
      (entry) => entry !== old && (hasDraw(sale) || entry.itemId === itemId),
    );
    if (earlier) return { code: "OK", ticket: earlier.ticket, itemId: earlier.itemId, repeat: true };
    const refusal = refusalOf(request, state, now);
    if (refusal) return refusal;

    if (old) {
      replaced.add(old);
      (items.get(old.itemId) as LockedItem).waitingCount--;
    }
    const ticket = random.slice(index * TICKET_LENGTH, (index + 1) * TICKET_LENGTH);
    (items.get(itemId) as LockedItem).waitingCount++;
    const entry = { itemId, userId, quantity, ticket };
    added.push(entry);
    addedByUser.set(userId, [...justAdded, entry]);
    const claim = state.households?.wishes.get(request);
    if (claim) state.households?.claims.add({ ...claim, userId, orderId: IN_LINE, units: 1 });
    return { code: "OK", ticket, itemId, repeat: false };
  });
  return { decisions, added, replaced: [...replaced] };
}
