import type { LineRefusalCode, RefusalCode } from "./codes";

// The JSON of waitlists and draws, shared by the server and the pages.

export type JoinBody = {
  saleId: number;
  itemId: number;
  quantity: number;
  /** The total that the page showed, postage included. Any other total is refused as PRICE_CHANGED. */
  totalMinor?: number;
  /** The ticket of a waiting entry, which is given up for this one. After a refusal it stays as it was. */
  replaces?: string;
  /** The newest reservation that the caller knows of. Only an offer newer than that makes the call a repeat. */
  knownOrderId?: number;
};

export type JoinAnswer =
  /** In a draw, a repeat's `itemId` is the size that was entered first. */
  { code: "OK"; ticket: string; itemId: number } | { code: RefusalCode | LineRefusalCode; rule?: string };

/** `removed`: the merchant took it out before the draw. */
export type EntryStatus = "waiting" | "offered" | "skipped" | "left" | "removed";

/** Where the draw put a ticket: among those that the units reached, close behind them, or further back. */
export type DrawResult = "won" | "reserve" | "notDrawn";

/** What became of the units that an entry was offered. */
export type OfferState = "unpaid" | "paid" | "expired" | "cancelled" | "refunded";

/** What its owner is told of an entry. */
export type EntryOutcome =
  /** In a draw that is still to come. */
  | "entered"
  /** The draw is being made, or its first offers are going out. */
  | "drawing"
  /** The sale was ended before its draw. */
  | "calledOff"
  /** Drawn while the sale is paused. The units are kept, and offered when it goes on. */
  | "wonPaused"
  /** Drawn, but the sale ended before it was offered its units, as when it was ended while paused. */
  | "wonTooLate"
  /** Its units are held, and wait to be paid. */
  | "won"
  | "bought"
  /** It was offered units, which were not paid in time. */
  | "lapsed"
  /** It was offered units, and the order was cancelled or refunded. */
  | "cancelled"
  /** Not drawn, but near the head of the line for units that come back. */
  | "reserve"
  /** Until the sale ends it keeps a position, far back. */
  | "notDrawn"
  /** On a waitlist, or joined after the draw. */
  | "waiting"
  /** The sale ended before its turn came. */
  | "closed"
  | "skipped"
  | "left"
  | "removed";

export type LinePlace = {
  itemId: number;
  ticket: string;
  /** 1 is next. Null before the draw, after the end, and for an entry that no longer waits. */
  position: number | null;
  quantity: number;
  status: EntryStatus;
  inDraw: boolean;
  outcome: EntryOutcome;
  /** Left out until the draw's first offers have gone out. */
  drawResult?: DrawResult;
  /** With the status `offered`. `orderId` is the reservation's. */
  offer?: { orderId: number; state: OfferState };
  /** It was in a fair start's draw, and all the units went to others. Left out otherwise. */
  notDrawn?: true;
};

/** Until the draw, `secret` is null and `tickets` are empty. */
export type DrawAnswer = {
  commitment: string;
  secret: string | null;
  /** Null while the sale has no time for its draw. */
  drawTime: number | null;
  calledOff: boolean;
  /** Entries that the merchant took out before the draw. They are not among the tickets. */
  removedCount: number;
  /** The first `winners` tickets won, and the next `reserves` are the reserve list. */
  items: { itemId: number; tickets: string[]; winners: number; reserves: number }[];
};
