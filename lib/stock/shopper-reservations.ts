import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import type { MyReservation } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb } from "@/lib/platform/mysql/db";
import { textOf } from "@/lib/platform/mysql/sql";
import { SELECT_SUMMARIES, type SummaryRow, toSummary } from "./ledger";

const MAX_SHOWN = 100;

function toMine(row: SummaryRow): MyReservation {
  const key = textOf(row.request_key);
  // The line's keys have a space in them, which no shopper's can.
  return { ...toSummary(row), key: key.includes(" ") ? null : key };
}

const lookups = once(
  "shopperReservations",
  () =>
    new Batcher<number, number, MyReservation[]>({
      maxBatch: 500,
      maxWaiting: 20_000,
      async run(saleId, userIds) {
        const rows = await saleDb().$queryRawUnsafe<SummaryRow[]>(
          `${SELECT_SUMMARIES} WHERE user_id IN (${userIds}) AND sale_id = ${saleId}`,
        );
        const byUser = groupBy(
          rows.sort((a, b) => b.id - a.id),
          (row) => row.user_id,
        );
        return userIds.map((userId) => byUser.get(userId)?.slice(0, MAX_SHOWN).map(toMine) ?? []);
      },
    }),
);

/** A shopper's latest reservations in a sale, newest first. Straight from MySQL, many shoppers to a query. */
export function reservationsInSale(saleId: number, userId: number): Promise<MyReservation[]> {
  return lookups().add(saleId, userId);
}
