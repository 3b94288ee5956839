import { groupBy } from "@/lib/base/group-by";
import { saleDb } from "@/lib/platform/mysql/db";
import { holdingOf } from "@/lib/stock/buying/decide";
import { readHoldings } from "@/lib/stock/ledger";
import { isMerchant, MAX_RELEASED_HOLDS, type Reservation } from "@/lib/stock/reservation";
import { RESERVATION_COLUMNS, type ReservationRow, toReservation } from "@/lib/stock/reservation-store";

const MAX_HOLDS_READ = 200;

type ItemKey = Pick<Reservation, "saleId" | "itemId">;

type ItemLook = { name: string; label: string; image: string };

/** `dropped` by the shopper, `cancelled` by the merchant. */
type HoldEnd = "expired" | "dropped" | "cancelled";

/** A reservation that is in no order, as its buyer sees it. It is open while it has no `end`. */
export type MyHold = Pick<Reservation, "id" | "saleId" | "listingId" | "quantity" | "unitPriceMinor"> &
  ItemLook & {
    end?: HoldEnd;
    /** When it ends, or ended. */
    until: number;
  };

export async function readItemLooks(keys: ItemKey[]): Promise<(key: ItemKey) => ItemLook> {
  const items =
    keys.length === 0
      ? []
      : await saleDb().item.findMany({
          where: { OR: keys.map(({ saleId, itemId }) => ({ saleId, itemId })) },
          select: { saleId: true, itemId: true, title: true, label: true, image: true },
        });
  return (key) => {
    const item = items.find(({ saleId, itemId }) => saleId === key.saleId && Number(itemId) === key.itemId);
    return { name: item?.title ?? "", label: item?.label ?? "", image: item?.image ?? "" };
  };
}

type Release = { releasedBy: string | null; releasedAt: Date | null };

/** One whose time is up cannot be checked out, even before it is released. */
function endOf({ status, payBy, releasedBy }: Reservation & Release): HoldEnd | undefined {
  if (status === "cancelled") return isMerchant(releasedBy ?? "shopper") ? "cancelled" : "dropped";
  return status === "unpaid" && Number(payBy) > Date.now() ? undefined : "expired";
}

/** All of a shopper's, those of one sale, or one. Open ones first, and then the newest. */
export async function listMyHolds(
  userId: number,
  only: { saleId?: number; id?: number } = {},
): Promise<MyHold[]> {
  const rows = await saleDb().$queryRawUnsafe<(ReservationRow & Release)[]>(
    `SELECT ${RESERVATION_COLUMNS}, r.released_by AS releasedBy, r.released_at AS releasedAt
     FROM reservation r FORCE INDEX (reservation_request) LEFT JOIN order_line l ON l.id = r.id
     WHERE r.user_id = ${Number(userId)} AND l.id IS NULL
       ${only.saleId === undefined ? "" : `AND r.sale_id = ${Number(only.saleId)}`}
       ${only.id === undefined ? "" : `AND r.id = ${Number(only.id)}`}
     ORDER BY r.status = 'unpaid' DESC, r.id DESC LIMIT ${MAX_HOLDS_READ}`,
  );
  const holds = rows.map(toReservation);
  const lookOf = await readItemLooks(holds);
  return holds.map((hold) => {
    const { id, saleId, listingId, quantity, unitPriceMinor } = hold;
    return {
      ...{ id, saleId, listingId, quantity, unitPriceMinor, ...lookOf(hold) },
      end: endOf(hold),
      until: hold.releasedAt?.getTime() ?? Number(hold.payBy),
    };
  });
}

/** Whether the buyer could not buy from one of their listings again if these holds, of one sale, were released. */
export async function hasLastHold(
  userId: number,
  holds: Pick<Reservation, "saleId" | "listingId">[],
): Promise<boolean> {
  const buyer = { userId, apiBuyer: null };
  for (const [listingId, own] of groupBy(holds, (hold) => hold.listingId)) {
    const holdings = await readHoldings(saleDb(), own[0]?.saleId as number, listingId, [buyer]);
    if (holdingOf(holdings, buyer).releasedHolds + own.length >= MAX_RELEASED_HOLDS) return true;
  }
  return false;
}
