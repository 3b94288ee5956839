import type { PaymentOutcome, Refund, RefundState } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";
import type { Money, Provider } from "./payment";

type RefundRecord = {
  state: RefundState;
  /** The provider's name for it. */
  reference: string | null;
  attempts: number;
  lastError: string | null;
  /** Null for a refund that waits for the merchant. */
  nextTryAt: number | null;
  createdAt: number;
  doneAt: number | null;
  handedBackBy: string | null;
};

export type PaymentRecord = Money & {
  id: number;
  provider: Provider;
  reference: string;
  outcome: PaymentOutcome;
  actor: string;
  at: number;
  /** Always of the whole payment. */
  refund: RefundRecord | null;
};

function toRefundRecord({ paymentId: _, dueAt, createdAt, doneAt, ...refund }: Refund): RefundRecord {
  return {
    ...refund,
    nextTryAt: refund.state === "done" ? null : (dueAt?.getTime() ?? null),
    createdAt: createdAt.getTime(),
    doneAt: doneAt?.getTime() ?? null,
  };
}

/** Oldest first. */
export async function paymentsOf(orderId: number): Promise<PaymentRecord[]> {
  const payments = await saleDb().payment.findMany({
    where: { orderId },
    omit: { orderId: true },
    orderBy: { id: "asc" },
  });
  if (payments.length === 0) return [];
  const refunds = await saleDb().refund.findMany({
    where: { paymentId: { in: payments.map(({ id }) => id) } },
  });
  return payments.map((payment) => {
    const refund = refunds.find(({ paymentId }) => paymentId === payment.id);
    return {
      ...payment,
      provider: payment.provider as Provider,
      amountMinor: Number(payment.amountMinor),
      at: payment.at.getTime(),
      refund: refund ? toRefundRecord(refund) : null,
    };
  });
}

/** Refunds that have not reached the shopper yet, whoever is to send them. */
export function countRefundsOwed(): Promise<number> {
  return saleDb().refund.count({ where: { state: { in: ["owed", "pending"] } } });
}

/** Whether any money waits for the merchant to return it, or for a provider that has failed to. */
export async function isMerchantNeededForRefund(): Promise<boolean> {
  const found = await saleDb().refund.findFirst({
    where: { state: "owed", OR: [{ dueAt: null }, { lastError: { not: null } }] },
  });
  return found !== null;
}
