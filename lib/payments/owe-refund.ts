import type { Transaction } from "@/lib/infra/db";
import { PROVIDERS, type Provider } from "./payment";

/** In the transaction that makes the money not ours, so that no crash can forget the debt. */
export async function oweRefund(
  tx: Transaction,
  payment: { id: number; provider: string; amountMinor: bigint },
): Promise<void> {
  const { refundedBy } = PROVIDERS[payment.provider as Provider];
  const now = new Date();
  const nothingToReturn = refundedBy === "nobody" || payment.amountMinor === 0n;
  const progress = nothingToReturn
    ? { state: "done" as const, doneAt: now }
    : { state: "owed" as const, dueAt: refundedBy === "provider" ? now : null };
  await tx.refund.createMany({ data: { paymentId: payment.id, createdAt: now, ...progress } });
}
