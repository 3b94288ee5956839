import { recordEvents } from "@/lib/orders/events";
import { withOrders } from "@/lib/orders/order-store";
import type { Dispute, Payment } from "@/lib/platform/generated/client";

/** News comes in any order, so a dispute that has ended does not open again. */
export function recordDispute({ id, orderId, provider }: Payment, dispute: Dispute): Promise<void> {
  return withOrders([orderId], async (tx) => {
    const { dispute: known } = await tx.payment.findUniqueOrThrow({ where: { id } });
    if (known === dispute || (known && dispute === "open")) return;
    await tx.payment.updateMany({ where: { id }, data: { dispute } });
    await recordEvents(tx, [{ orderId, kind: "disputed", dispute, actor: provider }]);
  });
}
