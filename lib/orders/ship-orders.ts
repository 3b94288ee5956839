import { saleDb, transact } from "@/lib/platform/mysql/db";
import { changeOrders } from "@/lib/stock/change-orders";
import { queueOrderMail } from "@/lib/stock/order-mail";
import type { MerchantOrder } from "./merchant-orders";

export const MAX_PARCEL_TEXT = 100;

export type Parcel = { carrier: string; trackingNumber: string };

/** Ships those of the orders that are paid and have an address, which is then fixed. Returns their ids. */
export function shipOrders(
  shipments: (Parcel & { order: MerchantOrder })[],
  actor: string,
): Promise<number[]> {
  const addressed = shipments.filter(({ order }) => order.shipTo);
  return changeOrders(
    addressed.map(({ order }) => order.id),
    { event: "ship", actor },
    async (tx, changed) => {
      for (const { order, carrier, trackingNumber } of addressed) {
        if (!changed.some(({ id }) => id === order.id)) continue;
        await tx.$executeRaw`
          UPDATE seckill_order
          SET carrier = ${carrier}, tracking_number = ${trackingNumber}, ship_to = COALESCE(ship_to, ${JSON.stringify(order.shipTo)})
          WHERE id = ${order.id}`;
      }
    },
  );
}

/** False unless the order is shipped. Its shopper was mailed the wrong number, and so is mailed again. */
export function correctParcel(orderId: number, parcel: Parcel, actor: string): Promise<boolean> {
  return transact(saleDb(), async (tx) => {
    const [old] = await tx.$queryRaw<Parcel[]>`
      SELECT carrier, tracking_number AS trackingNumber FROM seckill_order
      WHERE id = ${orderId} AND status = 'shipped' FOR UPDATE`;
    if (!old) return false;
    if (old.carrier === parcel.carrier && old.trackingNumber === parcel.trackingNumber) return true;
    await tx.order.updateMany({ where: { id: orderId }, data: parcel });
    const note = `${old.carrier} ${old.trackingNumber} → ${parcel.carrier} ${parcel.trackingNumber}`;
    await tx.orderHistory.createMany({
      data: { orderId, fromStatus: "shipped", toStatus: "shipped", actor, note, at: new Date() },
    });
    await queueOrderMail(tx, "shipped", [orderId]);
    return true;
  });
}
