import type { Supply } from "@/components/sale/counts";
import type { MeUser, Phase } from "@/lib/base/wire";
import type { SaleMode } from "@/lib/sales/sale";
import type { Purchase } from "./use-purchase";

export type ButtonState =
  | Exclude<Phase, "live">
  | Exclude<Supply, "available">
  | Exclude<Purchase["step"], "idle" | "answered">
  | "loading"
  | "login"
  | "blocked"
  | "outOfHolds"
  | "checkOut"
  | "viewOrder"
  | "loginToEnter"
  | "address"
  | "removed"
  | "enter"
  | "entered"
  | "joinLate"
  | "joining"
  | "inLine"
  | "choose"
  | "buy";

type Facts = {
  phase: Phase;
  mode: SaleMode;
  beforeDraw: boolean;
  /** A press goes to the line: always in a draw, and in a fair start until its units are handed out. */
  byLine: boolean;
  /** The line would ask for one. */
  needsAddress: boolean;
  isRemoved: boolean;
  /** Of the chosen item, or of the whole listing until one is chosen. */
  supply: Supply;
  step: Purchase["step"];
  /** Undefined until the server has said who is looking. */
  user: MeUser | null | undefined;
  /** They have just won, or hold all that they may. */
  isServed: boolean;
  /** Some of that is not checked out yet. */
  hasOpenHold: boolean;
  /** They let so many holds go that they get no more. */
  isOutOfHolds: boolean;
  hasChosen: boolean;
  /** In the line of what is shown or, in a sale with a draw, of any size. */
  waits: boolean;
  joining: boolean;
};

function drawState({ beforeDraw, waits, joining, hasChosen }: Facts): ButtonState {
  if (joining) return "joining";
  if (waits) return beforeDraw ? "entered" : "inLine";
  if (!hasChosen) return "choose";
  return beforeDraw ? "enter" : "joinLate";
}

/** What the one button says and does. The first that applies wins. */
export function buttonState(facts: Facts): ButtonState {
  const { phase, mode, supply, step, user, isServed, hasChosen, waits, byLine, beforeDraw } = facts;
  // Before the phase and the stock: the shopper's own order may be what sold it out.
  if (step !== "idle" && step !== "answered") return step;
  if (isServed) return facts.hasOpenHold ? "checkOut" : "viewOrder";
  if (phase === "draft" || phase === "ended") return phase;
  if (user === undefined) return "loading";
  // Before the start too, so that nobody has to log in during the rush.
  if (user === null && mode === "draw") return "loginToEnter";
  if (user === null && supply !== "soldOut") return "login";
  if (user?.blocked) return "blocked";
  if (facts.isOutOfHolds) return "outOfHolds";
  if (byLine && !waits && facts.isRemoved) return "removed";
  // Before the start too, like the login.
  if (byLine && !waits && facts.needsAddress) return "address";
  if (phase !== "live") return phase;
  if (mode === "draw") return drawState(facts);
  if (mode === "fairStart" && facts.joining) return "joining";
  if (byLine && waits) return beforeDraw ? "entered" : "inLine";
  if (!byLine && supply !== "available") return waits ? "inLine" : supply;
  return hasChosen ? "buy" : "choose";
}
