import { changeOrders } from "@/lib/orders/change-orders";
import { oweRefund } from "./owe-refund";

/** False unless the order is a shopper's, and paid or shipped. The money follows from the refund outbox. */
export async function refundOrder(
  orderId: number,
  { restock, note }: { restock: boolean; note?: string },
  actor: string,
): Promise<boolean> {
  const event = restock ? "refundAndRestock" : "refundAndWriteOff";
  const refunded = await changeOrders([orderId], { event, actor, note }, async (tx) => {
    const payment = await tx.payment.findFirst({ where: { orderId, outcome: "accepted" } });
    if (payment) await oweRefund(tx, payment);
  });
  return refunded.length === 1;
}
