import { type Supply, sumCounts, supplyOf } from "@/components/sale/counts";
import type { EntryOutcome, LinePlace } from "@/lib/base/line-wire";
import type { MyReservation } from "@/lib/base/wire";
import { entryOutcome } from "@/lib/line/outcome";
import { isLive, isReleased } from "@/lib/stock/reservation";
import type { Facts } from "./facts";

/** The longest list of quantities. Under a higher limit, a shopper orders again. */
const MAX_QUANTITY_OFFERED = 100;

/** The facts, narrowed to one listing and added up. */
export type Situation = {
  /** Live ones of the whole sale, newest first. */
  inSale: MyReservation[];
  /** Those of them that are of this listing. */
  reservations: MyReservation[];
  /** Of this listing, live or not. */
  newest?: MyReservation;
  releasedHolds: number;
  /** Units that the limit still allows. */
  room: number;
  /** Of this listing, newest first, each with its outcome at this instant. */
  entries: LinePlace[];
  /** The one that keeps the shopper from joining the chosen item's line. A draw takes one for all sizes. */
  waiting?: LinePlace;
  itemId?: number;
  quantity: number;
  maxQuantity: number;
  /** Of the chosen item, or of the whole listing until one is chosen. */
  supply: Supply;
  /** A press goes to the line: always in a draw, and in a fair start until its units are handed out. */
  byLine: boolean;
};

function outcomeNow(entry: LinePlace, orders: MyReservation[], sale: Facts["sale"]): EntryOutcome {
  // The me route reads the reservations last, so they may be ahead of the entry.
  const order = orders.find(({ id }) => id === entry.offer?.orderId);
  if (!order) return entryOutcome(entry, sale);
  const state = order.status === "shipped" ? "paid" : order.status;
  return entryOutcome({ ...entry, offer: { orderId: order.id, state } }, sale);
}

export function situationOf({ sale, listing, me, choice, press }: Facts): Situation {
  const { itemIds, limitPerBuyer } = listing;
  const isHere = ({ itemId }: { itemId: number }): boolean => itemIds.includes(itemId);
  const known = me?.orders ?? [];
  // What was just won counts before the me route has it.
  const isNew = press.step === "won" && !known.some(({ id }) => id === press.order.id);
  const orders = isNew ? [press.order, ...known] : known;
  const inSale = orders.filter(({ status }) => isLive(status));
  const reservations = inSale.filter(isHere);
  const room = reservations.reduce(
    (units, { quantity, refundedQuantity = 0 }) => units - quantity + refundedQuantity,
    limitPerBuyer,
  );

  const entries = (me?.line ?? [])
    .filter(isHere)
    .map((entry) => ({ ...entry, outcome: outcomeNow(entry, orders, sale) }));
  const inLine = entries.filter(({ status }) => status === "waiting");
  const itemId = itemIds.find((id) => id === choice.itemId || itemIds.length === 1) ?? inLine[0]?.itemId;
  const waiting = inLine.find((entry) => sale.mode !== "race" || entry.itemId === itemId);
  const maxQuantity = Math.max(1, Math.min(room, MAX_QUANTITY_OFFERED));
  return {
    ...{ inSale, reservations, room, entries, waiting, itemId, maxQuantity },
    newest: orders.find(isHere),
    releasedHolds: orders.filter((order) => isHere(order) && isReleased(order.status)).length,
    quantity: Math.min(choice.quantity ?? waiting?.quantity ?? 1, maxQuantity),
    supply: supplyOf(sumCounts(sale.items, itemId === undefined ? itemIds : [itemId])),
    byLine: sale.mode === "draw" || sale.beforeDraw || (sale.drawing && reservations.length === 0),
  };
}
