import type { LiveSale } from "@/components/sale/live-sale";
import type { LineRefusalCode, RefusalCode } from "@/lib/base/codes";
import type { MeAnswer, MyReservation } from "@/lib/base/wire";

export type PressRefusal = RefusalCode | LineRefusalCode | "OFFLINE";

/** The shopper's last press, as far as this tab knows. `key` is a purchase's idempotency key. */
export type Press =
  | { step: "idle" }
  | { step: "sending"; key: string }
  /** Joining or leaving a line. */
  | { step: "joining" }
  | { step: "retrying"; key?: string; offline: boolean }
  /** The shop has answered, and the me route is about to say what follows from that. */
  | { step: "settling" }
  /** It got no answer, and may still be on its way. The page only looks for its reservation. */
  | { step: "checking"; key: string; looks: number }
  | { step: "unconfirmed"; key: string }
  | { step: "won"; order: MyReservation }
  /** `at` is on the browser's clock. */
  | { step: "refused"; code: PressRefusal; at: number; leaving?: boolean };

export type Choice = {
  itemId?: number;
  quantity?: number;
  /** The newest reservation that the shopper had when they asked for more. */
  moreAfter?: number;
};

/** All that a standing follows from. The clock comes in through the sale's `phase`, `beforeDraw` and `drawing`. */
export type Facts = {
  sale: Pick<
    LiveSale,
    "mode" | "phase" | "beforeDraw" | "drawing" | "calledOff" | "perHousehold" | "items" | "askedAt"
  >;
  listing: { itemIds: number[]; limitPerBuyer: number };
  /** Undefined until the server has said who is looking. */
  me: Omit<MeAnswer, "now"> | undefined;
  choice: Choice;
  press: Press;
};

/** The key of a purchase whose result is still unknown. A reservation with that key settles it. */
export function openKey(press: Press, me: Facts["me"]): string | undefined {
  const key = "key" in press ? press.key : undefined;
  return me?.orders.some((order) => order.key === key) ? undefined : key;
}
