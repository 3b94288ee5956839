import { changeOrders } from "./change-orders";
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
