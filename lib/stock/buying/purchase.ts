import type { RefusalCode } from "@/lib/base/codes";
import type { ReservationSummary } from "@/lib/base/wire";
import type { Household } from "@/lib/households/household-of";
import type { FailedRule } from "@/lib/sales/admission";
import type { BuyerFacts } from "@/lib/sales/rules/rule";
import { API_SCOPE } from "@/lib/stock/reservation";

/** What is asked for. */
export type Attempt = {
  saleId: number;
  itemId: number;
  quantity: number;
  /** The idempotency key, or the stock API's orderId. */
  key: string;
  /** The total that the buyer was shown. */
  totalMinor?: number | undefined;
  /** Then no refusal is sent before MySQL has been asked for the key. */
  mayBeRetry: boolean;
  /** After this the caller has been told BUSY, and the request is dropped. */
  deadline: number;
  /** Set by the stock API: when its caller took the order. The sale must be on then too. */
  orderTime?: number;
};

export type BuyerId = { userId: number; apiBuyer: string | null };

/** Who asks. */
export type Buyer = BuyerId & {
  blocked: boolean;
  facts: BuyerFacts;
  /** A shopper's, for entering a line. */
  household?: Household;
  /** The actor that names the key behind a deduction. */
  apiKey?: string;
};

export type Refusal = { code: RefusalCode; failedRule?: FailedRule };

export type Outcome = { code: "OK"; reservation: ReservationSummary; repeat: boolean } | Refusal;

/** One string per buyer, for whom the limit counts. */
export function buyerName({ userId, apiBuyer }: BuyerId): string {
  return userId === API_SCOPE ? `api:${apiBuyer}` : String(userId);
}

/** One string per request within a sale. */
export function requestName(userId: number, key: string): string {
  return `${userId}:${key}`;
}

/** The answer to a key that has its reservation. The stock API calls any second use of an orderId a repeat. */
export function repeatOutcome(attempt: Attempt, buyer: BuyerId, reservation: ReservationSummary): Outcome {
  const same = reservation.itemId === attempt.itemId && reservation.quantity === attempt.quantity;
  return same || buyer.userId === API_SCOPE
    ? { code: "OK", reservation, repeat: true }
    : { code: "KEY_REUSED" };
}
