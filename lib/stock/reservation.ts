import type { OrderStatus, ReservationSummary } from "@/lib/base/wire";

/** The user id under which the stock API's deductions are stored. */
export const API_SCOPE = 0;

/** Reservations that hold units, and count against their buyer's limit. An unpaid one is a hold. */
export const LIVE_STATUSES: OrderStatus[] = ["unpaid", "paid", "shipped"];
export const LIVE_SQL = LIVE_STATUSES.map((status) => `'${status}'`).join();

/** Holds that ended unpaid. */
export const RELEASED_STATUSES: OrderStatus[] = ["cancelled", "expired"];

/** Of one shopper in one listing. Without a bound, buying and cancelling would keep a unit from others for ever. */
export const MAX_RELEASED_HOLDS = 10;

/** Units of one item, kept for one buyer. A shopper's starts unpaid, and a stock API deduction paid. */
export type Reservation = {
  id: number;
  saleId: number;
  listingId: number;
  itemId: number;
  userId: number;
  apiBuyer: string | null;
  quantity: number;
  refundedQuantity: number;
  unitPriceMinor: number;
  status: OrderStatus;
  payBy: number | null;
  /** Once it has one, only a change of that order changes it. */
  orderId: number | null;
};

export function isLive(status: OrderStatus): boolean {
  return LIVE_STATUSES.includes(status);
}

export function isReleased(status: OrderStatus): boolean {
  return RELEASED_STATUSES.includes(status);
}

/** A hold that has not been checked out. */
export function isOpen({ status, orderId }: Pick<Reservation, "status" | "orderId">): boolean {
  return status === "unpaid" && orderId === null;
}

/** The same, as the shop routes show it. */
export function awaitsCheckout({ status, orderId }: ReservationSummary): boolean {
  return status === "unpaid" && orderId === undefined;
}

/** Whether an actor is a person who runs the shop, as opposed to the buyer or the clock. */
export function isMerchant(actor: string): boolean {
  return actor !== "shopper" && actor !== "system";
}
