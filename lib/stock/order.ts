import type { OrderStatus } from "@/lib/base/wire";

/** The user id under which the stock API's deductions are stored. */
export const API_SCOPE = 0;

/** Orders that hold units, and count against their buyer's limit. */
export const LIVE_STATUSES: OrderStatus[] = ["unpaid", "paid", "shipped"];

/** Holds that ended unpaid. */
export const RELEASED_STATUSES: OrderStatus[] = ["cancelled", "expired"];

/** Of one shopper in one listing. Without a bound, buying and cancelling would keep a unit from others for ever. */
export const MAX_RELEASED_HOLDS = 10;

/** Orders whose address can still change. */
export const AWAITING_SHIPMENT: OrderStatus[] = ["unpaid", "paid"];

type Transition = {
  from: OrderStatus[];
  to: OrderStatus;
  /** What becomes of the order's units, if it stops holding them. */
  units?: "restock" | "write-off";
  /** A deduction has no payment or parcel here: only its own caller ends it. */
  deductions?: true;
};

/** Every way in which an order changes. A shopper's order starts unpaid; a stock API deduction starts paid. */
export const TRANSITIONS = {
  pay: { from: ["unpaid"], to: "paid" },
  cancel: { from: ["unpaid"], to: "cancelled", units: "restock" },
  expire: { from: ["unpaid"], to: "expired", units: "restock" },
  ship: { from: ["paid"], to: "shipped" },
  refundAndRestock: { from: ["paid", "shipped"], to: "refunded", units: "restock" },
  refundAndWriteOff: { from: ["paid", "shipped"], to: "refunded", units: "write-off" },
  cancelDeduction: { from: ["paid"], to: "cancelled", units: "restock", deductions: true },
} satisfies Record<string, Transition>;

export type OrderEvent = keyof typeof TRANSITIONS;

export function transitionOf(event: OrderEvent): Transition {
  return TRANSITIONS[event];
}

export function canUndergo(order: { status: OrderStatus; userId: number }, event: OrderEvent): boolean {
  const { from, deductions = false } = transitionOf(event);
  return from.includes(order.status) && deductions === (order.userId === API_SCOPE);
}

export function isLive(status: OrderStatus): boolean {
  return LIVE_STATUSES.includes(status);
}
