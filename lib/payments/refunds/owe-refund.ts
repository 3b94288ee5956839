import { isOwnMethod } from "@/lib/payments/payment";
import type { Payment } from "@/lib/platform/generated/client";
import type { Transaction } from "@/lib/platform/mysql/db";

/** In the transaction that makes the money not ours, so that no crash can forget the debt. */
export async function oweRefund(
  tx: Transaction,
  { id: paymentId, provider }: Payment,
  amountMinor: number,
): Promise<void> {
  if (amountMinor === 0) return;
  const now = new Date();
  const progress = provider === "test" ? { state: "done" as const, doneAt: now } : { state: "owed" as const };
  await tx.refund.createMany({ data: { paymentId, amountMinor, createdAt: now, ...progress } });
  if (!isOwnMethod(provider)) await tx.payment.updateMany({ where: { id: paymentId }, data: { dueAt: now } });
}
