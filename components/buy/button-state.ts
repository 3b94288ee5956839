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
  | "viewOrder"
  | "drawOnly"
  | "choose"
  | "buy";

type Facts = {
  phase: Phase;
  mode: SaleMode;
  /** Of the chosen item, or of the whole listing until one is chosen. */
  supply: Supply;
  step: Purchase["step"];
  /** Undefined until the server has said who is looking. */
  user: MeUser | null | undefined;
  /** They have just won, or hold all that they may. */
  isServed: boolean;
  hasChosen: boolean;
};

/** What the one button says and does. The first that applies wins. */
export function buttonState({ phase, mode, supply, step, user, isServed, hasChosen }: Facts): ButtonState {
  // Before the phase and the stock: the shopper's own order may be what sold it out.
  if (step !== "idle" && step !== "answered") return step;
  if (isServed) return "viewOrder";
  if (phase === "draft" || phase === "ended") return phase;
  if (user === undefined) return "loading";
  // Before the start too, so that nobody has to log in during the rush.
  if (user === null && supply !== "soldOut") return "login";
  if (user?.blocked) return "blocked";
  if (phase !== "live") return phase;
  if (mode === "draw") return "drawOnly";
  if (supply !== "available") return supply;
  return hasChosen ? "buy" : "choose";
}
