"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { getJson, usePoll } from "@/components/me/use-poll";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import type { LiveAnswer, LiveItem, Phase } from "@/lib/base/wire";
import { FIRST_OFFERS_MS, type Sale } from "@/lib/sales/sale";

/** A page with many sales must not ask as often for each as a sale's own page does. */
const OVERVIEW_POLL_MS = 5000;
/** The counts on a page may be this old, so they may not show the last entrants yet. */
const COUNTS_AGE_MS = 2000;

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
  items: LiveItem[];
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
  const [live, setLive] = useState<LiveAnswer>();
  const started = useSecondsUntil(rendered.startTime) === 0;
  const over = useSecondsUntil(rendered.endTime) === 0;
  const beforeDraw = useSecondsUntil(rendered.drawTime ?? 0) !== 0 && rendered.beforeDraw;

  // The clock opens and closes the sale on the instant; a poll would be up to a few seconds late.
  let phase = live && live.revision >= rendered.revision ? live.phase : rendered.phase;
  if (phase === "coming" && started) phase = "live";
  if (phase !== "draft" && over) phase = "ended";

  const settled =
    rendered.phase === "draft" ||
    (overview && phase === rendered.phase && (phase === "coming" || phase === "ended"));
  usePoll(settled ? null : String(rendered.id), async (stale) => {
    const answer = await getJson<LiveAnswer>(`/api/sales/${rendered.id}/live`);
    if (stale.aborted) return undefined;
    // Only an overview, which groups sales by phase, is rendered anew at the start: a whole crowd would ask at once.
    if (!answer || answer.revision > rendered.revision || (overview && answer.phase !== rendered.phase))
      router.refresh();
    if (answer) setLive(answer);
    return answer && !overview ? answer.pollMs : Math.max(answer?.pollMs ?? 0, OVERVIEW_POLL_MS);
  });

  const items = live?.items ?? rendered.items;
  const closedAt = rendered.mode === "fairStart" ? (rendered.drawTime ?? 0) : 0;
  const countsAreOld = Boolean(useSecondsUntil(closedAt + COUNTS_AGE_MS));
  const resultIsNear = Boolean(useSecondsUntil(closedAt + FIRST_OFFERS_MS));
  const drawing =
    phase === "live" && !beforeDraw && (countsAreOld || (resultIsNear && items.some((item) => item.forLine)));

  const sale = useMemo(
    () => ({ ...rendered, phase, beforeDraw, drawing, items }),
    [rendered, phase, beforeDraw, drawing, items],
  );
  return <LiveSaleContext value={sale}>{children}</LiveSaleContext>;
}
