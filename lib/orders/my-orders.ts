import type { Address } from "@/lib/base/address";
import { type Page, readPage } from "@/lib/base/paging";
import type { OrderStatus } from "@/lib/base/wire";
import type { Order as OrderRow } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";
import { holdingOf } from "@/lib/stock/buying/decide";
import { readHoldings } from "@/lib/stock/ledger";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";

const ORDERS_PER_PAGE = 20;

/** An order as its buyer sees it. Times are epoch milliseconds. */
export type MyOrder = {
  id: number;
  saleId: number;
  listingId: number;
  item: { title: string; label: string; image: string };
  quantity: number;
  unitPriceMinor: number;
  postageMinor: number;
  totalMinor: number;
  status: OrderStatus;
  createdAt: number;
  payBy: number | null;
  shipTo: Address | null;
  carrier: string | null;
  trackingNumber: string | null;
};

/** Who made a change, and their note, are for the merchant only. */
export type OrderStep = { status: OrderStatus; at: number };

export function toMyOrder(order: OrderRow, item: MyOrder["item"] | undefined): MyOrder {
  const { userId, apiBuyer, requestKey, itemId, ...row } = order;
  return {
    ...row,
    item: { title: item?.title ?? "", label: item?.label ?? "", image: item?.image ?? "" },
    totalMinor: Number(row.totalMinor),
    createdAt: row.createdAt.getTime(),
    payBy: row.payBy?.getTime() ?? null,
    shipTo: row.shipTo ? JSON.parse(row.shipTo) : null,
  };
}

async function toMyOrders(rows: OrderRow[]): Promise<MyOrder[]> {
  const items = await saleDb().item.findMany({
    where: { OR: rows.map(({ saleId, itemId }) => ({ saleId, itemId })) },
    select: { saleId: true, itemId: true, title: true, label: true, image: true },
  });
  return rows.map((row) =>
    toMyOrder(
      row,
      items.find(({ saleId, itemId }) => saleId === row.saleId && itemId === row.itemId),
    ),
  );
}

export function listMyOrders(userId: number, page: number): Promise<Page<MyOrder>> {
  return readPage(page, ORDERS_PER_PAGE, async (range) =>
    toMyOrders(await saleDb().order.findMany({ where: { userId }, orderBy: { id: "desc" }, ...range })),
  );
}

/** Undefined for another buyer's order, just as for one that does not exist. */
export async function findMyOrder(userId: number, id: number): Promise<MyOrder | undefined> {
  return (await toMyOrders(await saleDb().order.findMany({ where: { id, userId } })))[0];
}

/** Whether the buyer could not order from the listing again if this hold were released. */
export async function isLastHold(userId: number, { saleId, listingId, status }: MyOrder): Promise<boolean> {
  if (status !== "unpaid") return false;
  const buyer = { userId, apiBuyer: null };
  const holdings = await readHoldings(saleDb(), saleId, listingId, [buyer]);
  return holdingOf(holdings, buyer).releasedHolds + 1 >= MAX_RELEASED_HOLDS;
}

/** From the order's placing to its present status. */
export async function stepsOf(order: MyOrder): Promise<OrderStep[]> {
  const history = await saleDb().orderHistory.findMany({
    where: { orderId: order.id },
    orderBy: { id: "asc" },
  });
  const changes = history.filter((row) => row.fromStatus !== row.toStatus);
  return [
    { status: "unpaid", at: order.createdAt },
    ...changes.map((row) => ({ status: row.toStatus, at: row.at.getTime() })),
  ];
}
