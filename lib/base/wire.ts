import type { RefusalCode } from "./codes";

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

export type LiveItem = { itemId: number; available: number; held: number; sold: number; waiting: number };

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

export type LinePlace = { itemId: number; ticket: string; position: number | null };

export type MeAnswer = {
  now: number;
  user: MeUser | null;
  /** The first admission rule of the sale that this user does not pass. */
  failedRule: string | null;
  orders: OrderSummary[];
  line: LinePlace[];
};
