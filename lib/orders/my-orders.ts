import { type Page, readPage } from "@/lib/base/paging";
import type { OrderStatus } from "@/lib/base/wire";
import { saleDb } from "@/lib/platform/mysql/db";
import { type OrderEvent, readTimeline } from "./events";
import { readItemLooks } from "./my-holds";
import type { Order, OrderLine } from "./order";
import { findOrder, readOrders } from "./order-store";

const ORDERS_PER_PAGE = 20;
const MAX_EVENTS = 100;

/**
 * An order's status in its buyer's words. One whose units were all taken back is `refunding` while its money has not
 * gone, and `takenBack` if none is to go.
 */
export type Standing = OrderStatus | "toCollect" | "collected" | "refunding" | "takenBack";

/** An order as its buyer sees it. */
export type MyOrder = Omit<Order, "lines"> & { lines: (OrderLine & { image: string })[]; standing: Standing };

type RefundStates = { orderId: number; state: string }[];

function readRefundStates(orders: Order[]): Promise<RefundStates> | RefundStates {
  const ids = orders.filter(({ status }) => status === "refunded").map(({ id }) => id);
  if (ids.length === 0) return [];
  return saleDb().$queryRawUnsafe<RefundStates>(
    `SELECT p.order_id AS orderId, r.state FROM payment p STRAIGHT_JOIN payment_refund r ON r.payment_id = p.id
     WHERE p.order_id IN (${ids}) AND p.outcome = 'accepted' AND r.state <> 'withdrawn'`,
  );
}

function standingOf({ id, status, pickupPlace }: Order, refunds: RefundStates): Standing {
  if (pickupPlace !== null && status === "paid") return "toCollect";
  if (pickupPlace !== null && status === "shipped") return "collected";
  if (status !== "refunded") return status;
  const own = refunds.filter(({ orderId }) => orderId === id);
  if (own.length === 0) return "takenBack";
  return own.every(({ state }) => state === "done") ? "refunded" : "refunding";
}

async function toMyOrders(orders: Order[]): Promise<MyOrder[]> {
  const [lookOf, refunds] = await Promise.all([
    readItemLooks(orders.flatMap(({ lines }) => lines)),
    readRefundStates(orders),
  ]);
  return orders.map((order) => ({
    ...order,
    lines: order.lines.map((line) => ({ ...line, image: lookOf(line).image })),
    standing: standingOf(order, refunds),
  }));
}

const NEWEST_FIRST = [{ createdAt: "desc" as const }, { id: "desc" as const }];

export function listMyOrders(userId: number, page: number): Promise<Page<MyOrder>> {
  return readPage(page, ORDERS_PER_PAGE, async (range) => {
    const rows = await saleDb().order.findMany({
      ...{ where: { userId }, select: { id: true }, orderBy: NEWEST_FIRST },
      ...range,
    });
    return toMyOrders(await readOrders(rows.map(({ id }) => id)));
  });
}

/** Undefined for another buyer's order, just as for one that does not exist. */
export async function findMyOrder(userId: number, id: number): Promise<MyOrder | undefined> {
  const order = await findOrder(id);
  return order?.userId === userId ? (await toMyOrders([order]))[0] : undefined;
}

export async function findMyLatestOrder(
  userId: number,
  saleId: number,
): Promise<{ id: number; createdAt: number } | undefined> {
  const row = await saleDb().order.findFirst({
    where: { userId, saleId },
    select: { id: true, createdAt: true },
    orderBy: NEWEST_FIRST,
  });
  return row ? { id: row.id, createdAt: row.createdAt.getTime() } : undefined;
}

const SHOWN_KINDS = [
  "placed",
  "addressChanged",
  "paymentFailed",
  "paid",
  "shipped",
  "cancelled",
  "expired",
  "refunded",
] as const;

/** Who made a change, and their note, are for the merchant only. */
export type OrderStep = Pick<OrderEvent, "id" | "at"> & {
  kind: (typeof SHOWN_KINDS)[number];
  refund?: { amountMinor: number; lines: { id: number; quantity: number }[] };
};

/** Oldest first. */
export async function stepsOf(orderId: number): Promise<OrderStep[]> {
  const { events } = await readTimeline(orderId, MAX_EVENTS);
  return events.flatMap((event) => {
    const kind = SHOWN_KINDS.find((shown) => shown === event.kind);
    const refund =
      event.kind === "refunded" ? { amountMinor: event.amountMinor, lines: event.lines ?? [] } : undefined;
    return kind ? { id: event.id, at: event.at, kind, refund } : [];
  });
}
