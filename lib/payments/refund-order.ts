import { changeOrders } from "@/lib/stock/change-orders";
import { oweRefunds } from "./owe-refunds";

/** False unless the order is a shopper's, and paid or shipped. The money follows from the refund outbox. */
export async function refundOrder(
  orderId: number,
  { restock, note }: { restock: boolean; note?: string },
  actor: string,
): Promise<boolean> {
  const event = restock ? "refundAndRestock" : "refundAndWriteOff";
  const refunded = await changeOrders([orderId], { event, actor, note }, async (tx) => {
    await oweRefunds(tx, await tx.payment.findMany({ where: { orderId, outcome: "accepted" } }));
  });
  return refunded.length === 1;
}
