import type { IncomingHttpHeaders } from "node:http";
import type { Locale } from "@/lib/i18n/locales";
import type { Order } from "@/lib/orders/order";
import type { Money } from "@/lib/payments/payment";
import type { Dispute } from "@/lib/platform/generated/client";

// What a payment provider must do. Queueing, polling, retries, late money and the rate budget are written above it.

export type PaymentRequest = {
  order: Order;
  currency: string;
  email?: string;
  locale: Locale;
  returnUrl: string;
};

/** A page on which the shopper can pay until `expiresAt`. */
export type StartedPayment = { reference: string; url: string; expiresAt: number };

/** `processing`: the money takes days. `failed`: that money will never come. `reference` names the money itself. */
export type PaymentState =
  { state: "open" | "processing" | "failed" | "closed" } | ({ state: "paid"; reference: string } & Money);

/** Requests with the same `key` must make one refund at most, and its report must give the key back. */
export type RefundRequest = Money & { payment: string; key: string };

/** `key` is missing on a refund that was made at the provider. */
export type RefundReport = {
  reference: string;
  key?: string;
  amountMinor: number;
  state: "pending" | "done" | "failed";
  reason?: string;
};

/** For the money that was paid between two times. `after` is the `next` of the page before. */
export type PayersRequest = { from: number; to: number; after?: string };

/** By the money's reference: the provider's name for who paid, or empty where it has none. */
export type PayersPage = { payers: Map<string, string>; next?: string };

export type Notification =
  | { about: "attempt"; reference: string; state: PaymentState }
  /** Notifications come in any order, so this says only that the payment's refunds are worth reading. */
  | { about: "refunds"; payment: string }
  | { about: "dispute"; payment: string; dispute: Dispute }
  | { about: "nothing" };

export type Fault = {
  /**
   * limited: too many requests. refused: it said no, and would again. disputed: the same, for that reason.
   * broken: it answered with a fault of its own. unreachable: there was no answer. After those two the outcome is unknown.
   */
  kind: "limited" | "badKey" | "refused" | "disputed" | "broken" | "unreachable";
  message: string;
};

/** Each method makes one request at most, and never inside a transaction. */
export type PaymentProvider = {
  /** The `method` at checkout, and the end of its notifications' path. */
  name: string;
  /** As shoppers and merchants know it. */
  label: string;
  isSetUp(): boolean;
  /** Loads its SDK, once. Awaited before a request is booked, so that the first ones keep their spacing. */
  load(): Promise<unknown>;
  /** For the whole shop. */
  requestsPerSecond: number;
  minimumMinor(currency: string): number;
  start(request: PaymentRequest): Promise<StartedPayment>;
  read(reference: string): Promise<PaymentState>;
  /** Refused if the page is no longer open. */
  close(reference: string): Promise<PaymentState>;
  refund(request: RefundRequest): Promise<RefundReport>;
  /** All of a payment's, oldest first. */
  readRefunds(payment: string): Promise<RefundReport[]>;
  /** Newest first. The same payer has the same name in every payment. */
  readPayers(request: PayersRequest): Promise<PayersPage>;
  /** Undefined if the provider did not sign it. */
  readNotification(body: Buffer, headers: IncomingHttpHeaders): Promise<Notification | undefined>;
  /** What an error that one of those threw means. */
  faultOf(error: unknown): Fault;
};
