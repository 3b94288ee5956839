import type { Address } from "@/lib/base/address";
import { versionOf } from "@/lib/platform/version";
import { markShipped } from "@/lib/stock/change-reservations";
import { type Parcel, recordEvents } from "./events";
import { allows, type Order, unitsLeft } from "./order";
import { withOrders } from "./order-store";

export const MAX_PARCEL_TEXT = 100;

export type Shipment = {
  orderId: number;
  /** Left out for a pickup. */
  parcel?: Parcel;
  /** Serves an order of release 0.1.0 that has no address of its own. */
  accountAddress?: Address | null;
  /** The order's packingVersion on the page that it was packed by. */
  packedAs?: string;
};

/** Stands for where an order goes and what is in it, so that a parcel packed by an older page is caught. */
export function packingVersion({ lines }: Order, shipTo: Address | null): string {
  return versionOf([shipTo, lines.map(unitsLeft)]);
}

/**
 * Hands over those of the orders that are paid, are still as they were packed, and are a pickup or have a parcel and
 * an address. Returns their ids.
 */
export function shipOrders(shipments: Shipment[], actor: string): Promise<number[]> {
  return withOrders(
    shipments.map(({ orderId }) => orderId),
    async (tx, orders) => {
      const shipped = orders.flatMap((order) => {
        const { parcel, accountAddress, packedAs } = shipments.find(
          ({ orderId }) => orderId === order.id,
        ) as Shipment;
        if (!allows(order, "ship")) return [];
        const address = order.address ?? accountAddress ?? null;
        if (packedAs && packedAs !== packingVersion(order, address)) return [];
        if (order.pickupPlace !== null) return { order, parcel: undefined, shipTo: undefined };
        return parcel && address ? { order, parcel, shipTo: JSON.stringify(address) } : [];
      });
      for (const { order, parcel, shipTo } of shipped)
        await tx.order.updateMany({
          where: { id: order.id },
          data: { ...parcel, shipTo, status: "shipped" },
        });
      await markShipped(
        tx,
        shipped.flatMap(({ order }) => order.lines),
      );
      await recordEvents(
        tx,
        shipped.map(({ order, parcel }) => ({ orderId: order.id, kind: "shipped", parcel, actor })),
      );
      return shipped.map(({ order }) => order.id);
    },
  );
}

/** False unless the order went in a parcel. Its shopper was mailed the wrong number, and so is mailed again. */
export function correctParcel(orderId: number, to: Parcel, actor: string): Promise<boolean> {
  return withOrders([orderId], async (tx, [order]) => {
    if (!order || !allows(order, "correctParcel") || order.pickupPlace !== null) return false;
    const from = { carrier: order.carrier ?? "", trackingNumber: order.trackingNumber ?? "" };
    if (from.carrier === to.carrier && from.trackingNumber === to.trackingNumber) return true;
    await tx.order.updateMany({ where: { id: orderId }, data: to });
    await recordEvents(tx, [{ orderId, kind: "parcelCorrected", from, to, actor }]);
    return true;
  });
}
