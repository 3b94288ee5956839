/** Every refusal of the shop routes, with its HTTP status. */
export const REFUSAL_STATUS = {
  BAD_REQUEST: 400,
  LOGIN_REQUIRED: 401,
  NOT_ELIGIBLE: 403,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NOT_STARTED: 409,
  ENDED: 409,
  PAUSED: 409,
  SOLD_OUT: 409,
  NOT_ENOUGH_STOCK: 409,
  QUOTA_EXCEEDED: 409,
  TOO_MANY_HOLDS: 409,
  DRAW_ONLY: 409,
  PRICE_CHANGED: 409,
  KEY_REUSED: 422,
  RATE_LIMITED: 429,
  BUSY: 503,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

/** What else joining a line can be refused with, as HTTP 409. IN_STOCK: units are free, so buy one instead. */
export type LineRefusalCode =
  "IN_STOCK" | "LINE_FULL" | "ADDRESS_REQUIRED" | "HOUSEHOLD_LIMIT" | "ENTRY_REMOVED";

/** What only checkout can be refused with, as HTTP 409. */
export type CheckoutRefusalCode =
  | "RELEASED"
  | "NOT_SHIPPED_THERE"
  | "ADDRESS_REQUIRED"
  | "HOUSEHOLD_LIMIT"
  /** The shop does not offer that way to pay, or no pickup. */
  | "NOT_OFFERED"
  /** Some of the reservations are in an order, and others are not in that one. */
  | "ALREADY_ORDERED";

/** How requests are counted. OK is a new order; REPEAT is a retry that got its order again. */
export type ResultCode = RefusalCode | "OK" | "REPEAT";

/** What only requests to join a line are counted as. */
export type LineResultCode = LineRefusalCode | "JOINED" | "ALREADY_JOINED";
