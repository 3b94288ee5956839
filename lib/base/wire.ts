import type { LineRefusalCode, RefusalCode } from "./codes";

// The JSON of the shop routes, shared by the server and the pages.

export type Phase = "draft" | "coming" | "live" | "paused" | "ended";
export type OrderStatus = "unpaid" | "paid" | "shipped" | "cancelled" | "expired" | "refunded";

export type OrderSummary = {
  id: number;
  itemId: number;
  quantity: number;
  status: OrderStatus;
  payBy: number | null;
};

export type BuyBody = {
  saleId: number;
  itemId: number;
  quantity: number;
  /** The total that the page showed, postage included. Any other total is refused as PRICE_CHANGED. */
  totalMinor?: number;
};

export type BuyAnswer =
  | { code: "OK"; order: OrderSummary }
  /** `rule` names the admission rule behind NOT_ELIGIBLE; `message` says what is wrong with a BAD_REQUEST. */
  | { code: RefusalCode; rule?: string; message?: string };

export type LiveItem = {
  itemId: number;
  available: number;
  held: number;
  sold: number;
  waiting: number;
  /** Free units that only the line can have, as before a draw. Left out when there are none. */
  forLine?: number;
};

export type LiveAnswer = {
  phase: Phase;
  pollMs: number;
  /** Changes when the merchant edits the sale, so that an open page knows to reload its prices and times. */
  revision: number;
  items: LiveItem[];
};

export type MeUser = {
  id: number;
  nickname: string;
  avatar: string | null;
  role: "shopper" | "admin";
  blocked: boolean;
  hasAddress: boolean;
};

export type JoinAnswer =
  /** In a draw, a repeat's `itemId` is the size that was entered first. */
  { code: "OK"; ticket: string; itemId: number } | { code: RefusalCode | LineRefusalCode; rule?: string };

export type EntryStatus = "waiting" | "offered" | "skipped" | "left";

export type LinePlace = {
  itemId: number;
  ticket: string;
  /** 1 is next. Null before the draw, after the end, and for an entry that no longer waits. */
  position: number | null;
  quantity: number;
  status: EntryStatus;
  inDraw: boolean;
};

/** Until the draw, `secret` is null and `tickets` are empty. */
export type DrawAnswer = {
  commitment: string;
  secret: string | null;
  items: { itemId: number; tickets: string[] }[];
};

export type MeAnswer = {
  now: number;
  user: MeUser | null;
  /** The first admission rule of the sale that this user does not pass. */
  failedRule: string | null;
  orders: OrderSummary[];
  line: LinePlace[];
};
