import { orderTotalMinor } from "@/lib/base/money";
import type { ReservationSummary } from "@/lib/base/wire";
import type { DrawStage } from "@/lib/platform/generated/client";
import { availableUnits, notOnSaleBecause, type Sale } from "@/lib/sales/sale";
import { API_SCOPE, MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import {
  type Attempt,
  type Buyer,
  type BuyerId,
  buyerName,
  type Outcome,
  type Refusal,
  repeatOutcome,
  requestName,
} from "./purchase";

/** A request that passed the gate. */
export type Admitted = {
  attempt: Attempt;
  buyer: Buyer;
  /** Whether the gate took units for it. */
  reserved: boolean;
  /** The version of the sale's rules that it passed. */
  rulesRevision: number;
};

export type LockedItem = { priceMinor: number; stockCount: number; waitingCount: number };

export type LockedSale = Pick<
  Sale,
  | "status"
  | "startTime"
  | "endTime"
  | "storefront"
  | "mode"
  | "drawTime"
  | "payWindowSeconds"
  | "postageMinor"
  | "perHousehold"
  | "rulesRevision"
> & {
  /** Null for a sale that has never had a draw. */
  drawStage: DrawStage | null;
};

/** A listing as MySQL has it, read under its lock. */
export type LockedListing = { sale: LockedSale; limitPerBuyer: number; items: Map<number, LockedItem> };

/** A buyer's reservations in one listing: the units in live ones, and how many holds were released. */
export type Holding = { units: number; releasedHolds: number };

const NO_HOLDING: Holding = { units: 0, releasedHolds: 0 };

export type Ledger = {
  /** By requestName. */
  reservations: Map<string, ReservationSummary>;
  /** By buyerName. */
  holdings: Map<string, Holding>;
};

export type NewReservation = {
  /** Its id is filled in by the insert. */
  summary: ReservationSummary;
  buyer: Pick<Buyer, "userId" | "apiBuyer" | "apiKey">;
  key: string;
  unitPriceMinor: number;
};

/** STALE: the sale changed since the request was admitted, so it starts over. */
export type Decision = Outcome | { code: "STALE" };

export function holdingOf(holdings: Ledger["holdings"], buyer: BuyerId): Holding {
  return holdings.get(buyerName(buyer)) ?? NO_HOLDING;
}

function refusalOf(
  { attempt, buyer, rulesRevision }: Admitted,
  listing: LockedListing,
  holding: Holding,
  now: number,
): Refusal | { code: "STALE" } | undefined {
  const { sale } = listing;
  const item = listing.items.get(attempt.itemId);
  if (now >= attempt.deadline) return { code: "BUSY" };
  if (!item || rulesRevision !== sale.rulesRevision) return { code: "STALE" };
  if (buyer.userId !== API_SCOPE && !sale.storefront) return { code: "NOT_FOUND" };
  const closed = notOnSaleBecause(sale, now) ?? notOnSaleBecause(sale, attempt.orderTime ?? now);
  if (closed) return { code: closed };
  const totalMinor = orderTotalMinor(item.priceMinor, attempt.quantity, sale.postageMinor);
  if ((attempt.totalMinor ?? totalMinor) !== totalMinor) return { code: "PRICE_CHANGED" };
  if (holding.releasedHolds >= MAX_RELEASED_HOLDS) return { code: "TOO_MANY_HOLDS" };
  if (holding.units + attempt.quantity > listing.limitPerBuyer) return { code: "QUOTA_EXCEEDED" };
  const left = availableUnits(item);
  if (left < attempt.quantity) return { code: left > 0 ? "NOT_ENOUGH_STOCK" : "SOLD_OUT" };
  return undefined;
}

/** Decides a batch in the order of arrival, and sells what fits. Uses up `listing` and `ledger`. */
export function decide(
  batch: Admitted[],
  listing: LockedListing,
  ledger: Ledger,
  now: number,
): { decisions: Decision[]; made: NewReservation[] } {
  const made: NewReservation[] = [];
  const decisions = batch.map((request): Decision => {
    const { attempt, buyer } = request;
    const { itemId, quantity, key } = attempt;
    const name = requestName(buyer.userId, key);
    const earlier = ledger.reservations.get(name);
    if (earlier) return repeatOutcome(attempt, buyer, earlier);

    const holding = holdingOf(ledger.holdings, buyer);
    const refusal = refusalOf(request, listing, holding, now);
    if (refusal) return refusal;

    const item = listing.items.get(itemId) as LockedItem;
    const deduction = buyer.userId === API_SCOPE;
    const summary: ReservationSummary = deduction
      ? { id: 0, itemId, quantity, status: "paid", payBy: null }
      : { id: 0, itemId, quantity, status: "unpaid", payBy: now + listing.sale.payWindowSeconds * 1000 };
    item.stockCount -= quantity;
    ledger.holdings.set(buyerName(buyer), { ...holding, units: holding.units + quantity });
    ledger.reservations.set(name, summary);
    made.push({
      summary,
      buyer,
      key,
      unitPriceMinor: item.priceMinor,
    });
    return { code: "OK", reservation: summary, repeat: false };
  });
  return { decisions, made };
}
