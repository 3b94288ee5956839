import type { Dispute, PaymentOutcome, RefundState } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";
import type { Money } from "./payment";
import { decisionsFor, type RefundDecision } from "./refunds/decide-refund";

export type RefundRecord = {
  id: number;
  amountMinor: number;
  state: RefundState;
  /** The provider's name for it. */
  reference: string | null;
  attempts: number;
  lastError: string | null;
  createdAt: number;
  doneAt: number | null;
  handedBackBy: string | null;
  /** What the merchant can do about it. If anything, it waits for them. */
  decisions: RefundDecision[];
};

export type PaymentRecord = Money & {
  id: number;
  provider: string;
  reference: string;
  outcome: PaymentOutcome;
  dispute: Dispute | null;
  actor: string;
  at: number;
  /** When its provider is asked about its refunds next. */
  nextTryAt: number | null;
  refunds: RefundRecord[];
};

/** Oldest first, as are their refunds. */
export async function paymentsOf(orderId: number): Promise<PaymentRecord[]> {
  const payments = await saleDb().payment.findMany({
    where: { orderId },
    omit: { orderId: true },
    orderBy: { id: "asc" },
  });
  if (payments.length === 0) return [];
  const refunds = await saleDb().refund.findMany({
    where: { paymentId: { in: payments.map(({ id }) => id) } },
    omit: { round: true },
    orderBy: { id: "asc" },
  });
  return payments.map(({ dueAt, ...payment }) => ({
    ...payment,
    amountMinor: Number(payment.amountMinor),
    at: payment.at.getTime(),
    nextTryAt: dueAt?.getTime() ?? null,
    refunds: refunds
      .filter(({ paymentId }) => paymentId === payment.id)
      .map(({ paymentId: _, ...refund }) => ({
        ...refund,
        amountMinor: Number(refund.amountMinor),
        createdAt: refund.createdAt.getTime(),
        doneAt: refund.doneAt?.getTime() ?? null,
        decisions: decisionsFor(payment, refund.state),
      })),
  }));
}

/** Refunds that have not reached the shopper yet, whoever is to send them. */
export function countRefundsOwed(): Promise<number> {
  return saleDb().refund.count({ where: { state: { in: ["owed", "pending", "stopped"] } } });
}

/** Whether any money waits for the merchant, or for a provider that has failed to send it. */
export async function isMerchantNeededForRefund(): Promise<boolean> {
  const found = await saleDb().$queryRaw<unknown[]>`
    SELECT 1 FROM payment_refund r STRAIGHT_JOIN payment p ON p.id = r.payment_id
    WHERE r.state IN ('owed', 'stopped') AND (r.last_error IS NOT NULL OR p.provider = 'manual') LIMIT 1`;
  return found.length > 0;
}
