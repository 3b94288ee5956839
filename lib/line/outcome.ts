import type { EntryOutcome, LinePlace, OfferState } from "@/lib/base/line-wire";
import type { Phase } from "@/lib/base/wire";

export type EntryFacts = Pick<LinePlace, "status" | "inDraw" | "position" | "drawResult" | "offer">;

/** `beforeDraw`: the time of the draw has not come. `calledOff` is `isCalledOff(sale)`. */
export type DrawFacts = { phase: Phase; beforeDraw: boolean; calledOff: boolean };

const OFFER_OUTCOMES: Record<OfferState, EntryOutcome> = {
  unpaid: "won",
  paid: "bought",
  expired: "lapsed",
  cancelled: "cancelled",
  refunded: "cancelled",
};

/** What the listing, the draw's page, the list of entries and mail all say of an entry. Pure, so pages run it too. */
export function entryOutcome(entry: EntryFacts, { phase, beforeDraw, calledOff }: DrawFacts): EntryOutcome {
  const { status, inDraw, position, drawResult, offer } = entry;
  if (status === "offered") return OFFER_OUTCOMES[offer?.state ?? "unpaid"];
  if (status !== "waiting") return status;
  if (calledOff) return "calledOff";
  if (phase === "ended" && drawResult) return drawResult === "won" ? "wonTooLate" : "notDrawn";
  if (phase === "ended") return "closed";
  if (!inDraw) return position === null ? "drawing" : "waiting";
  if (!drawResult) return beforeDraw ? "entered" : "drawing";
  if (drawResult !== "won") return drawResult;
  return phase === "paused" ? "wonPaused" : "drawing";
}
