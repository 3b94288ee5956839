import { groupBy } from "@/lib/base/group-by";
import { saleDb } from "@/lib/platform/mysql/db";
import { API_SCOPE } from "@/lib/stock/order";
import { type PayResult, payInFull } from "./pay-in-full";

/** `released`: cancelled or expired, so its units may be somebody else's. `notFound` covers stock API deductions. */
export type MarkPaidResult = { orderId: number; result: PayResult | "notFound" };

/** An admin says that a transfer or cash has arrived. One result for each distinct id, in the order given. */
export async function markPaid(orderIds: number[], actor: string): Promise<MarkPaidResult[]> {
  const orders = await saleDb().order.findMany({
    where: { id: { in: orderIds }, userId: { not: API_SCOPE } },
    select: { id: true, listingId: true, totalMinor: true },
  });
  const results = new Map<number, PayResult>();
  for (const own of groupBy(orders, ({ listingId }) => listingId).values())
    await Promise.all(
      own.map(async (order) => results.set(order.id, await payInFull(order, "manual", actor))),
    );
  return [...new Set(orderIds)].map((orderId) => ({ orderId, result: results.get(orderId) ?? "notFound" }));
}

/**
 * An admin has returned the money outside the shop: a manual payment's, or one that its provider keeps failing to
 * refund. False if it is not owed, which includes a refund that the provider is in the middle of.
 */
export async function markHandedBack(paymentId: number, actor: string): Promise<boolean> {
  const { count } = await saleDb().refund.updateMany({
    where: { paymentId, state: "owed" },
    data: { state: "done", doneAt: new Date(), dueAt: null, handedBackBy: actor },
  });
  return count === 1;
}
