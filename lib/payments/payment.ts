import type { OrderStatus } from "@/lib/base/wire";
import type { PaymentOutcome } from "@/lib/platform/generated/client";
import { isReleased } from "@/lib/stock/reservation";

export type Money = { amountMinor: number; currency: string };

/** Ways to pay that have no provider. With `test` and `free`, which is for a total of 0, no money moves. */
const OWN_METHODS = ["manual", "test", "free"] as const;

export type OwnMethod = (typeof OWN_METHODS)[number];

export function isOwnMethod(method: string): method is OwnMethod {
  return (OWN_METHODS as readonly string[]).includes(method);
}

/** What becomes of money for an order in this status, which costs `price`. A late one may yet take its units again. */
export function outcomeOf(money: Money, status: OrderStatus, price: Money): PaymentOutcome {
  if (status !== "unpaid" && !isReleased(status)) return "duplicate";
  if (money.amountMinor !== price.amountMinor || money.currency !== price.currency) return "mismatch";
  return status === "unpaid" ? "accepted" : "late";
}

/** A way to pay, and the least that it takes. */
export type Method = { name: string; minimumMinor: number };

/** Those that can take this total. */
export function methodsFor(totalMinor: number, methods: Method[]): string[] {
  if (totalMinor === 0) return ["free"];
  return methods.filter(({ minimumMinor }) => totalMinor >= minimumMinor).map(({ name }) => name);
}
