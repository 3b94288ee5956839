import type { OrderStatus } from "@/lib/base/wire";
import type { PaymentOutcome } from "@/lib/platform/generated/client";

type Traits = {
  /** The money has moved before the shop hears of it, so it cannot be refused, only given back. */
  collectsFirst: boolean;
  refundedBy: "provider" | "merchant" | "nobody";
};

export const PROVIDERS = {
  stripe: { collectsFirst: true, refundedBy: "provider" },
  manual: { collectsFirst: false, refundedBy: "merchant" },
  testCard: { collectsFirst: false, refundedBy: "nobody" },
  /** For an order whose total is 0. */
  free: { collectsFirst: false, refundedBy: "nobody" },
} as const satisfies Record<string, Traits>;

export type Provider = keyof typeof PROVIDERS;

export type Money = { amountMinor: number; currency: string };

/** What becomes of money for an order in this status, which costs `price`. */
export function outcomeOf(money: Money, status: OrderStatus, price: Money): PaymentOutcome {
  if (status === "cancelled" || status === "expired") return "late";
  if (status !== "unpaid") return "duplicate";
  return money.amountMinor === price.amountMinor && money.currency === price.currency
    ? "accepted"
    : "mismatch";
}
