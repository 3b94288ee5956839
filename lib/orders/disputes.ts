import type { Dispute } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";

/** In these, the shopper's bank is taking the payment back, or has. */
export const OPEN_OR_LOST: Dispute[] = ["open", "lost"];

/** Those of the orders whose payment is in such a dispute. */
export async function disputedOrderIds(ids: number[]): Promise<number[]> {
  const payments = await saleDb().payment.findMany({
    where: { orderId: { in: ids }, outcome: "accepted", dispute: { in: OPEN_OR_LOST } },
    select: { orderId: true },
  });
  return payments.map(({ orderId }) => orderId);
}
