import type { OrderStatus } from "@/lib/base/wire";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { textOf } from "@/lib/platform/mysql/sql";
import { API_SCOPE, isLive } from "@/lib/stock/reservation";
import { type MyOrder, toMyOrder } from "./my-orders";

const MAX_SALE_CHOICES = 200;
const MAX_TIMELINE = 200;

/** An order as the merchant sees it. Until an address is copied onto a live one, `shipTo` is the account's. */
export type MerchantOrder = MyOrder & {
  userId: number;
  saleName: string;
  variantId: number | null;
  shopper?: { email: string; nickname: string };
  /** A stock API deduction's own ids. */
  outside?: { orderId: string; buyerId: string };
};

export type OrderChange = {
  id: number;
  fromStatus: OrderStatus;
  toStatus: OrderStatus;
  actor: string;
  note: string;
  at: Date;
};

export type SaleChoice = { id: number; name: string };

function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}

/** Newest first. Ids that name no order are left out. */
export async function readMerchantOrders(ids: number[]): Promise<MerchantOrder[]> {
  const rows = await saleDb().order.findMany({
    where: { id: { in: ids }, quantity: { gt: 0 } },
    orderBy: { id: "desc" },
  });
  const [sales, items, users] = await Promise.all([
    saleDb().sale.findMany({
      where: { id: { in: distinct(rows.map((row) => row.saleId)) } },
      select: { id: true, name: true },
    }),
    saleDb().item.findMany({ where: { listingId: { in: distinct(rows.map((row) => row.listingId)) } } }),
    shopDb().user.findMany({
      where: { id: { in: distinct(rows.map((row) => row.userId)) } },
      select: { id: true, email: true, nickname: true, address: { omit: { userId: true } } },
    }),
  ]);
  const saleNames = new Map(sales.map(({ id, name }) => [id, name]));
  const itemsByKey = new Map(items.map((item) => [`${item.saleId}:${item.itemId}`, item]));
  const usersById = new Map(users.map((user) => [user.id, user]));
  return rows.map((row) => {
    const { apiBuyer, requestKey } = row;
    const item = itemsByKey.get(`${row.saleId}:${row.itemId}`);
    const user = usersById.get(row.userId);
    const order = toMyOrder(row, item);
    const standIn = isLive(row.status) ? user?.address : null;
    return {
      ...order,
      userId: row.userId,
      saleName: saleNames.get(row.saleId) ?? "",
      variantId: item?.variantId ?? null,
      shipTo: order.shipTo ?? standIn ?? null,
      shopper: user && { email: user.email, nickname: user.nickname },
      outside:
        row.userId === API_SCOPE
          ? { orderId: textOf(requestKey), buyerId: apiBuyer ? textOf(apiBuyer) : "" }
          : undefined,
    };
  });
}

/** Oldest first. The order's placing is not among them. */
export function changesOf(orderId: number): Promise<OrderChange[]> {
  return saleDb().orderHistory.findMany({ where: { orderId }, orderBy: { id: "asc" }, take: MAX_TIMELINE });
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
