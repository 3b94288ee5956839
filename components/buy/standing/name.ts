import { freeUnits, sumCounts } from "@/components/sale/counts";
import type { LinePlace } from "@/lib/base/line-wire";
import { awaitsCheckout, MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { type Facts, openKey } from "./facts";
import type { Situation } from "./situation";

export type Action = "buy" | "join" | "choose" | "logIn" | "askAddress" | "checkOut" | "viewOrder";

/** Every standing, with what its button does. The button's words are the message `store.button.NAME`. */
export const ACTIONS = {
  sending: null,
  retrying: null,
  checking: null,
  joining: null,
  checkOut: "checkOut",
  viewOrder: "viewOrder",
  draft: null,
  calledOff: null,
  ended: null,
  loading: null,
  login: "logIn",
  loginToEnter: "logIn",
  blocked: null,
  outOfHolds: null,
  removed: null,
  address: "askAddress",
  coming: null,
  wonPaused: null,
  paused: null,
  drawing: null,
  entered: null,
  /** Their entry is for another size or quantity than the chosen one. */
  switchEntry: "join",
  /** Free units are on their way to them. */
  next: null,
  notDrawn: null,
  inLine: null,
  allHeld: null,
  soldOut: null,
  choose: "choose",
  enter: "join",
  /** A draw has units left over, which its line hands out at once. */
  spare: "join",
  unconfirmed: "buy",
  buy: "buy",
} satisfies Record<string, Action | null>;

export type StandingName = keyof typeof ACTIONS;

export function mayHaveMore({ sale, me }: Facts, { room, releasedHolds }: Situation): boolean {
  const mayOrder = !me?.user?.blocked && releasedHolds < MAX_RELEASED_HOLDS;
  return mayOrder && room > 0 && sale.phase === "live" && sale.mode !== "draw";
}

export function isRemoved({ me }: Facts): boolean {
  return me?.line.some(({ status }) => status === "removed") ?? false;
}

export function lacksAddress({ sale, me }: Facts): boolean {
  return sale.perHousehold && me?.user?.hasAddress === false;
}

function inFlight({ press, me }: Facts): StandingName | undefined {
  if (press.step === "joining" || press.step === "settling") return "joining";
  if (press.step !== "sending" && press.step !== "retrying" && press.step !== "checking") return undefined;
  return press.key && !openKey(press, me) ? undefined : press.step;
}

/** Also under the limit, until they ask for more: whoever keeps tapping, or reloads, must not order twice. */
function served(facts: Facts, situation: Situation): StandingName | undefined {
  const { reservations } = situation;
  if (!reservations[0]) return undefined;
  if (reservations[0].id <= (facts.choice.moreAfter ?? 0) && mayHaveMore(facts, situation)) return undefined;
  return reservations.some(awaitsCheckout) ? "checkOut" : "viewOrder";
}

function over({ sale }: Facts): StandingName | undefined {
  if (sale.phase === "ended") return sale.calledOff ? "calledOff" : "ended";
  return sale.phase === "draft" ? "draft" : undefined;
}

/** Before the start too, so that nobody has to log in or type an address during the rush. */
function barred(
  facts: Facts,
  { supply, releasedHolds, byLine, waiting }: Situation,
): StandingName | undefined {
  const { me, sale } = facts;
  if (!me) return "loading";
  if (!me.user && sale.mode === "draw") return "loginToEnter";
  if (!me.user) return supply === "soldOut" ? "soldOut" : "login";
  if (me.user.blocked) return "blocked";
  if (releasedHolds >= MAX_RELEASED_HOLDS) return "outOfHolds";
  if (!byLine || waiting) return undefined;
  if (isRemoved(facts)) return "removed";
  return lacksAddress(facts) ? "address" : undefined;
}

function notOn({ sale }: Facts, { waiting }: Situation): StandingName | undefined {
  if (sale.phase === "paused") return waiting?.outcome === "wonPaused" ? "wonPaused" : "paused";
  return sale.phase === "coming" ? "coming" : undefined;
}

function placeName({ outcome, position, itemId }: LinePlace, { items }: Facts["sale"]): StandingName {
  if (position !== null && position <= freeUnits(sumCounts(items, [itemId]))) return "next";
  return outcome === "reserve" || outcome === "notDrawn" ? "notDrawn" : "inLine";
}

function inLine({ sale }: Facts, situation: Situation): StandingName | undefined {
  const { waiting, itemId, quantity, maxQuantity, supply } = situation;
  if (!waiting) return undefined;
  const isOtherItem = waiting.itemId !== itemId;
  if (waiting.outcome === "entered")
    return isOtherItem || Math.min(waiting.quantity, maxQuantity) !== quantity ? "switchEntry" : "entered";
  if (waiting.outcome === "drawing") return "drawing";
  return isOtherItem && supply === "available" ? undefined : placeName(waiting, sale);
}

function onSale({ sale, press, me }: Facts, { supply, itemId, byLine }: Situation): StandingName {
  const takesEntries = sale.mode === "draw" ? sale.beforeDraw : byLine;
  if (!takesEntries && supply !== "available") return supply;
  if (itemId === undefined) return "choose";
  if (sale.mode === "draw") return takesEntries ? "enter" : "spare";
  return openKey(press, me) ? "unconfirmed" : "buy";
}

/** The first that applies wins. The shopper's own order comes before the stock, which it may have used up. */
export function nameOf(facts: Facts, situation: Situation): StandingName {
  return (
    inFlight(facts) ??
    served(facts, situation) ??
    over(facts) ??
    barred(facts, situation) ??
    notOn(facts, situation) ??
    inLine(facts, situation) ??
    onSale(facts, situation)
  );
}
