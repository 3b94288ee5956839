import { sumCounts, supplyOf } from "@/components/sale/counts";
import type { LinePlace } from "@/lib/base/line-wire";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import type { Facts } from "./facts";
import { type Message, messageOf, refusalOf } from "./message";
import {
  ACTIONS,
  type Action,
  isRemoved,
  lacksAddress,
  mayHaveMore,
  nameOf,
  type StandingName,
} from "./name";
import { type Situation, situationOf } from "./situation";

/** `note` takes the place of the outcome's usual explanation. */
export type Card = LinePlace & { note?: "tooManyHolds" | "soldOut"; canLeave: boolean };

export type Standing = Situation & {
  name: StandingName;
  /** What the button does. */
  action: Action | null;
  message?: Message;
  /** The message is the last press's refusal. */
  isRefused: boolean;
  /** What "Join the waitlist" does, where it is offered. It is never the button, which a finger may still be tapping. */
  waitAction?: Action;
  offersMore: boolean;
  showsTotal: boolean;
  /** A request is on its way, so the choice is fixed. */
  isBusy: boolean;
  cards: Card[];
};

const BUSY: StandingName[] = ["sending", "retrying", "checking", "joining"];
const SERVED: StandingName[] = ["checkOut", "viewOrder"];
/** The chosen item's total would be read as that of an order or an entry, which may be for another. */
const NO_TOTAL: StandingName[] = [
  ...SERVED,
  ...(["ended", "calledOff", "wonPaused", "drawing", "next", "notDrawn", "inLine"] as const),
];

function waitActionOf(facts: Facts, situation: Situation, name: StandingName): Action | undefined {
  const { supply, waiting, itemId } = situation;
  const wantsOne = SERVED.includes(name) ? mayHaveMore(facts, situation) : name === supply;
  if (!wantsOne || supply === "available" || waiting || isRemoved(facts)) return undefined;
  if (facts.sale.phase !== "live") return undefined;
  if (!facts.me?.user) return "logIn";
  if (lacksAddress(facts)) return "askAddress";
  return itemId === undefined ? "choose" : "join";
}

function cardOf(entry: LinePlace, { sale }: Facts, { releasedHolds }: Situation): Card {
  const waits = entry.status === "waiting" && sale.phase !== "ended";
  const card = { ...entry, canLeave: waits };
  if (releasedHolds >= MAX_RELEASED_HOLDS && (waits || entry.status === "skipped"))
    return { ...card, note: "tooManyHolds" };
  const isSoldOut = supplyOf(sumCounts(sale.items, [entry.itemId])) === "soldOut";
  return waits && entry.position !== null && isSoldOut ? { ...card, note: "soldOut" } : card;
}

/** All that a listing's page tells a shopper and lets them do. Its components only draw this. */
export function standingOf(facts: Facts): Standing {
  const situation = situationOf(facts);
  const name = nameOf(facts, situation);
  const waitAction = waitActionOf(facts, situation, name);
  const refusal = refusalOf(facts, situation, name, waitAction !== undefined);
  return {
    ...situation,
    name,
    action: ACTIONS[name],
    message: refusal ?? messageOf(facts, situation, name),
    isRefused: refusal !== undefined,
    waitAction,
    offersMore: SERVED.includes(name) && mayHaveMore(facts, situation) && situation.supply === "available",
    showsTotal: situation.itemId !== undefined && !NO_TOTAL.includes(name),
    isBusy: BUSY.includes(name),
    cards: situation.entries.map((entry) => cardOf(entry, facts, situation)),
  };
}
