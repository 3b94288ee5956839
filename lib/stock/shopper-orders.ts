import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import type { OrderSummary } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb } from "@/lib/platform/mysql/db";
import { SUMMARY_COLUMNS, type SummaryRow, toSummary } from "./ledger";

const MAX_ORDERS_SHOWN = 100;

const lookups = once(
  "shopperOrders",
  () =>
    new Batcher<number, number, OrderSummary[]>({
      maxBatch: 500,
      maxWaiting: 20_000,
      async run(saleId, userIds) {
        const rows = await saleDb().$queryRawUnsafe<SummaryRow[]>(
          `SELECT ${SUMMARY_COLUMNS} FROM seckill_order FORCE INDEX (order_request)
           WHERE user_id IN (${userIds}) AND sale_id = ${saleId}`,
        );
        const byUser = groupBy(
          rows.sort((a, b) => b.id - a.id),
          (row) => row.user_id,
        );
        return userIds.map((userId) => byUser.get(userId)?.slice(0, MAX_ORDERS_SHOWN).map(toSummary) ?? []);
      },
    }),
);

/** A shopper's latest orders in a sale, newest first. Straight from MySQL, many shoppers to a query. */
export function ordersInSale(saleId: number, userId: number): Promise<OrderSummary[]> {
  return lookups().add(saleId, userId);
}
