import { recordEvents } from "@/lib/orders/events";
import type { Order } from "@/lib/orders/order";
import type { Transaction } from "@/lib/platform/mysql/db";
import { setDeadlines } from "@/lib/stock/change-reservations";
import type { CheckoutDecision } from "./decide-checkout";

async function insertOrders(tx: Transaction, orders: Order[]): Promise<void> {
  if (orders.length === 0) return;
  await tx.order.createMany({
    data: orders.map(({ lines: _, address, createdAt, payBy, ...order }) => ({
      ...order,
      ...{ waitingSince: null, paidAt: null, createdAt: new Date(createdAt), payBy: new Date(payBy) },
      shipTo: address && JSON.stringify(address),
    })),
  });
  await tx.orderLine.createMany({
    data: orders.flatMap(({ id: orderId, lines }) =>
      lines.map(({ id, name, label, sku }) => ({ id, orderId, name, label, sku })),
    ),
  });
}

/** Under the listings' locks. */
export async function writeCheckouts(tx: Transaction, decisions: CheckoutDecision[]): Promise<void> {
  const changed = decisions.flatMap((decision) =>
    decision.code === "OK" && decision.change ? { order: decision.order, kind: decision.change } : [],
  );
  await insertOrders(
    tx,
    changed.filter(({ kind }) => kind === "placed").map(({ order }) => order),
  );
  for (const { order, kind } of changed) {
    const { id, method, payBy } = order;
    if (kind === "methodChanged")
      await tx.order.updateMany({ where: { id }, data: { method, payBy: new Date(payBy) } });
  }
  const latest = new Map(changed.map(({ order }) => [order.id, order]));
  await setDeadlines(
    tx,
    [...latest.values()].flatMap(({ lines, payBy }) => lines.map((line) => [line, payBy] as const)),
  );
  await recordEvents(
    tx,
    changed.map(({ order, kind }) => ({
      orderId: order.id,
      kind,
      method: order.method as string,
      actor: "shopper",
    })),
  );
}
