import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb, type Transaction } from "@/lib/platform/mysql/db";
import { textOf } from "@/lib/platform/mysql/sql";
import type { Reservation } from "./reservation";

/** For `reservation r`, joined to `order_line l`. */
export const RESERVATION_COLUMNS = `r.id, r.sale_id AS saleId, r.listing_id AS listingId, r.item_id AS itemId,
  r.user_id AS userId, r.api_buyer AS apiBuyer, r.quantity, r.refunded_quantity AS refundedQuantity,
  r.unit_price_minor AS unitPriceMinor, r.status, r.pay_by AS payBy, l.order_id AS orderId`;

export type ReservationRow = Omit<Reservation, "itemId" | "apiBuyer" | "payBy"> & {
  itemId: bigint;
  apiBuyer: Uint8Array | null;
  payBy: Date | null;
};

export function toReservation<Row extends ReservationRow>(
  row: Row,
): Omit<Row, keyof Reservation> & Reservation {
  return {
    ...row,
    itemId: Number(row.itemId),
    apiBuyer: row.apiBuyer && textOf(row.apiBuyer),
    payBy: row.payBy?.getTime() ?? null,
  };
}

/** By id. Unknown ids are left out. */
export async function readReservations(db: Transaction, ids: number[]): Promise<Reservation[]> {
  if (ids.length === 0) return [];
  const rows = await db.$queryRawUnsafe<ReservationRow[]>(
    `SELECT ${RESERVATION_COLUMNS} FROM reservation r LEFT JOIN order_line l ON l.id = r.id
     WHERE r.id IN (${ids.map(Number)}) ORDER BY r.id`,
  );
  return rows.map(toReservation);
}

const lookups = once(
  "reservationLookups",
  () =>
    new Batcher<0, number[], Reservation[]>({
      maxBatch: 500,
      maxWaiting: 20_000,
      async run(_, wanted) {
        const found = new Map((await readReservations(saleDb(), wanted.flat())).map((row) => [row.id, row]));
        return wanted.map((ids) => ids.flatMap((id) => found.get(id) ?? []));
      },
    }),
);

/** Those of these reservations that are this shopper's. Many shoppers to a query. */
export async function findOwnReservations(userId: number, ids: number[]): Promise<Reservation[]> {
  return (await lookups().add(0, ids)).filter((reservation) => reservation.userId === userId);
}
