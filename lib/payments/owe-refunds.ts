import type { Payment } from "@/lib/platform/generated/client";
import type { Transaction } from "@/lib/platform/mysql/db";
import { PROVIDERS, type Provider } from "./payment";

/** In the transaction that makes the money not ours, so that no crash can forget the debt. */
export async function oweRefunds(tx: Transaction, payments: Payment[]): Promise<void> {
  const now = new Date();
  const data = payments.map(({ id, provider, amountMinor }) => {
    const { refundedBy } = PROVIDERS[provider as Provider];
    const progress =
      refundedBy === "nobody" || amountMinor === 0n
        ? { state: "done" as const, doneAt: now }
        : { state: "owed" as const, dueAt: refundedBy === "provider" ? now : null };
    return { paymentId: id, createdAt: now, ...progress };
  });
  await tx.refund.createMany({ data });
}
