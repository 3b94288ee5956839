import type { Transaction } from "@/lib/platform/mysql/db";
import { setDeadlines } from "@/lib/stock/change-reservations";
import { recordEvents } from "./events";
import { MAX_WAIT_MS, type Order } from "./order";

// A shopper who waits in the shop's own queue for a provider loses no time by it. All under the orders' locks.

export async function stopClocks(tx: Transaction, orders: Order[]): Promise<void> {
  if (orders.length === 0) return;
  await tx.order.updateMany({
    where: { id: { in: orders.map(({ id }) => id) }, waitingSince: null },
    data: { waitingSince: new Date() },
  });
}

/** Adds the whole seconds that each has waited to its deadline. */
export async function restartClocks(tx: Transaction, orders: Order[]): Promise<void> {
  const now = Date.now();
  for (const { id, status, lines, payBy: earlier, waitingSince } of orders) {
    if (waitingSince === null || status !== "unpaid") continue;
    const seconds = Math.max(0, Math.floor(Math.min(now - waitingSince, MAX_WAIT_MS) / 1000));
    const payBy = earlier + seconds * 1000;
    await tx.order.updateMany({ where: { id }, data: { payBy: new Date(payBy), waitingSince: null } });
    await setDeadlines(
      tx,
      lines.map((line) => [line, payBy]),
    );
    if (seconds > 0) await recordEvents(tx, [{ orderId: id, kind: "timeAdded", seconds, actor: "system" }]);
  }
}
