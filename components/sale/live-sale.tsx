"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { getJson, usePoll } from "@/components/me/use-poll";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import type { LiveAnswer, LiveItem, Phase } from "@/lib/base/wire";
import { FIRST_OFFERS_MS, type Sale } from "@/lib/sales/sale";
import { COUNTS_AGE_MS } from "./counts";

/** A page with many sales must not ask as often for each as a sale's own page does. */
const OVERVIEW_POLL_MS = 5000;
/** On such a page, a sale that is coming or over changes only when the merchant edits it. */
const RESTING_POLL_MS = 30_000;
/** By then every process of the shop knows of an edit that one of them has reported. */
const SEEN_EVERYWHERE_MS = 1000;

export type LiveSale = Pick<
  Sale,
  | "id"
  | "startTime"
  | "endTime"
  | "mode"
  | "drawTime"
  | "postageMode"
  | "postageMinor"
  | "perHousehold"
  | "revision"
> & {
  phase: Phase;
  /** The sale has a draw whose time has not come. */
  beforeDraw: boolean;
  /** A fair start has just closed, and its units have not all been handed out. */
  drawing: boolean;
  /** It was ended before its draw. */
  calledOff: boolean;
  items: LiveItem[];
  /** When the phase and the counts were asked for, on the browser's clock. */
  askedAt: number;
  currency: string;
};

const LiveSaleContext = createContext<LiveSale | undefined>(undefined);

export function useLiveSale(): LiveSale {
  const sale = use(LiveSaleContext);
  if (!sale) throw new Error("useLiveSale needs a SaleScope around it");
  return sale;
}

type Props = { rendered: LiveSale; overview?: boolean; children: ReactNode };

/** Keeps a sale's phase and counts up to date, starting from those that the page was rendered with. */
export function LiveSaleProvider({ rendered, overview, children }: Props): ReactNode {
  const router = useRouter();
  const [live, setLive] = useState<LiveAnswer & { askedAt: number }>();
  const [openedAt] = useState(Date.now);
  const { user, refreshMe } = useMe();
  const started = useSecondsUntil(rendered.startTime) === 0;
  const over = useSecondsUntil(rendered.endTime) === 0;
  const beforeDraw = useSecondsUntil(rendered.drawTime ?? 0) !== 0 && rendered.beforeDraw;

  // The clock opens and closes the sale on the instant; a poll would be up to a few seconds late.
  let phase = live && live.revision >= rendered.revision ? live.phase : rendered.phase;
  if (phase === "coming" && started) phase = "live";
  if (phase !== "draft" && over) phase = "ended";

  const rests = overview && phase === rendered.phase && (phase === "coming" || phase === "ended");
  usePoll(rendered.phase === "draft" ? null : `${rendered.id} ${rests}`, async (stale) => {
    const askedAt = Date.now();
    if (rests && askedAt < openedAt + OVERVIEW_POLL_MS) return RESTING_POLL_MS;
    const answer = await getJson<LiveAnswer>(`/api/sales/${rendered.id}/live`);
    if (stale.aborted) return undefined;
    // Only an overview, which groups sales by phase, is rendered anew at the start: a whole crowd would ask at once.
    if (!answer || answer.revision > rendered.revision || (overview && answer.phase !== rendered.phase))
      router.refresh();
    // An edit may bring a new rule or an invitation, or open a line again.
    if (user && !overview && answer && answer.revision > (live ?? rendered).revision)
      setTimeout(refreshMe, SEEN_EVERYWHERE_MS);
    if (answer) setLive({ ...answer, askedAt });
    if (rests) return RESTING_POLL_MS;
    return answer && !overview ? answer.pollMs : Math.max(answer?.pollMs ?? 0, OVERVIEW_POLL_MS);
  });

  const items = live?.items ?? rendered.items;
  const closedAt = rendered.mode === "fairStart" ? (rendered.drawTime ?? 0) : 0;
  const countsAreOld = Boolean(useSecondsUntil(closedAt + COUNTS_AGE_MS));
  const resultIsNear = Boolean(useSecondsUntil(closedAt + FIRST_OFFERS_MS));
  const drawing =
    phase === "live" && !beforeDraw && (countsAreOld || (resultIsNear && items.some((item) => item.forLine)));

  const calledOff = rendered.calledOff || (phase === "ended" && beforeDraw);
  const askedAt = live?.askedAt ?? 0;

  const sale = useMemo(
    () => ({ ...rendered, phase, beforeDraw, drawing, calledOff, items, askedAt }),
    [rendered, phase, beforeDraw, drawing, calledOff, items, askedAt],
  );
  return <LiveSaleContext value={sale}>{children}</LiveSaleContext>;
}
