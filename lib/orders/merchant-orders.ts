import type { Address } from "@/lib/base/address";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { versionOf } from "@/lib/platform/version";
import { isLive } from "@/lib/stock/reservation";
import { type Order, unitsLeft } from "./order";
import { readOrders } from "./order-store";

const MAX_SALE_CHOICES = 200;

export type Shopper = { email: string; nickname: string; address: Address | null };

export type MerchantOrder = Order & {
  saleName: string;
  shopper?: Shopper;
  /** Its address. A live order of release 0.1.0 that has none goes to the account's. */
  shipTo: Address | null;
  /** Stands for where it goes and what is in it, so that a parcel packed by an older page is caught. */
  packingVersion: string;
  /** The shopper's bank is taking its payment back, or has. */
  disputed: boolean;
};

export type SaleChoice = { id: number; name: string };

/** The sales' names and the shoppers that these rows point at, by id. */
export async function readNames(
  rows: { saleId: number; userId: number }[],
): Promise<{ sales: Map<number, string>; shoppers: Map<number, Shopper> }> {
  const [sales, users] = await Promise.all([
    saleDb().sale.findMany({
      where: { id: { in: [...new Set(rows.map(({ saleId }) => saleId))] } },
      select: { id: true, name: true },
    }),
    shopDb().user.findMany({
      where: { id: { in: [...new Set(rows.map(({ userId }) => userId))] } },
      select: { id: true, email: true, nickname: true, address: { omit: { userId: true } } },
    }),
  ]);
  return {
    sales: new Map(sales.map(({ id, name }) => [id, name])),
    shoppers: new Map(users.map(({ id, ...shopper }) => [id, shopper])),
  };
}

/** In the order of `ids`. Those that name no order are left out. */
export async function readMerchantOrders(ids: number[]): Promise<MerchantOrder[]> {
  const orders = await readOrders(ids);
  const [{ sales, shoppers }, disputes] = await Promise.all([
    readNames(orders),
    saleDb().payment.findMany({
      where: { orderId: { in: ids }, outcome: "accepted", dispute: { in: ["open", "lost"] } },
      select: { orderId: true },
    }),
  ]);
  return orders.map((order) => {
    const shopper = shoppers.get(order.userId);
    const standIn = isLive(order.status) && order.pickupPlace === null ? shopper?.address : null;
    const shipTo = order.address ?? standIn ?? null;
    return {
      ...order,
      ...{ saleName: sales.get(order.saleId) ?? "", shopper, shipTo },
      packingVersion: versionOf([shipTo, order.lines.map(unitsLeft)]),
      disputed: disputes.some(({ orderId }) => orderId === order.id),
    };
  });
}

/** The latest sales that can have orders, and the chosen one however old it is. */
export async function saleChoices(chosenId: number | undefined): Promise<SaleChoice[]> {
  const select = { id: true, name: true };
  const latest = await saleDb().sale.findMany({
    where: { status: { not: "draft" } },
    select,
    orderBy: { id: "desc" },
    take: MAX_SALE_CHOICES,
  });
  if (!chosenId || latest.some(({ id }) => id === chosenId)) return latest;
  const chosen = await saleDb().sale.findUnique({ where: { id: chosenId }, select });
  return [...latest, chosen ?? { id: chosenId, name: "" }];
}
