import { groupBy } from "@/lib/base/group-by";
import type { OrderStatus } from "@/lib/base/wire";
import { saleDb } from "@/lib/platform/mysql/db";
import { LIVE_SQL } from "@/lib/stock/reservation";

/** A live order, or a hold that has not been checked out. */
export type Holding = {
  id: number;
  userId: number;
  status: OrderStatus | "held";
  units: number;
  /** What cancelling it would refund. A shipped order is not cancelled. */
  refundMinor: number;
};

type Row = Pick<Holding, "id" | "userId"> & {
  status: OrderStatus;
  orderId: number | null;
  units: unknown;
  leftMinor: unknown;
};

export async function readHoldingsOf(saleId: number, userIds: number[]): Promise<Holding[]> {
  const rows = await saleDb().$queryRawUnsafe<Row[]>(
    `SELECT r.id, r.user_id AS userId, r.status, l.order_id AS orderId, r.quantity - r.refunded_quantity AS units,
       o.total_minor - o.refunded_minor AS leftMinor
     FROM reservation r FORCE INDEX (reservation_request)
       LEFT JOIN order_line l ON l.id = r.id LEFT JOIN shop_order o ON o.id = l.order_id
     WHERE r.user_id IN (${userIds}) AND r.sale_id = ${saleId} AND r.status IN (${LIVE_SQL})`,
  );
  return [...groupBy(rows, ({ id, orderId }) => orderId ?? id)].map(([id, lines]) => {
    const { userId, status, orderId, leftMinor } = lines[0] as Row;
    return {
      id,
      userId,
      status: orderId === null ? "held" : status,
      units: lines.reduce((sum, { units }) => sum + Number(units), 0),
      refundMinor: status === "paid" ? Number(leftMinor) : 0,
    };
  });
}
