import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { usePoll } from "@/components/me/use-poll";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import type { DrawAnswer, LinePlace } from "@/lib/base/line-wire";
import { entryOutcome } from "@/lib/line/outcome";

const DUE_POLL_MS = 2000;
/** Often enough to see a draw moved or called off. */
const EARLY_POLL_MS = 5000;
/** Entrants all want their result in the same second. This spreads them to about 2,000 a second. */
const SPREAD_MS_PER_TICKET = 0.5;

type Draw = {
  draw: DrawAnswer | undefined;
  /** Its time has come. */
  due: boolean;
  /** The visitor's tickets. */
  own: LinePlace[];
};

/** Follows a draw until it has been made, and the visitor's tickets until they have a result. */
export function useDraw(saleId: number): Draw {
  const router = useRouter();
  const { me, refreshMe } = useMe();
  const [draw, setDraw] = useState<DrawAnswer>();
  const calledOff = draw?.calledOff ?? false;
  const timeHasCome = useSecondsUntil(draw?.drawTime ?? 0) === 0;
  const due = draw !== undefined && !calledOff && (timeHasCome || draw.secret !== null);

  usePoll(draw?.secret ? null : `${saleId} ${due}`, async (stale) => {
    // With no time limit: 100,000 tickets take a while on a slow line.
    const response = await fetch(`/api/sales/${saleId}/draw`, { signal: stale });
    // The sale is no longer a draw, or no longer public.
    if (response.status === 404) router.refresh();
    if (!response.ok) throw new Error(`The draw answered ${response.status}`);
    const answer: DrawAnswer = await response.json();
    if (!stale.aborted) setDraw(answer);
    return due ? DUE_POLL_MS : EARLY_POLL_MS;
  });

  // Until it has a result, a ticket stands as the draw does, which this page may know sooner than /api/me.
  const own = (me?.line ?? [])
    .filter(({ inDraw, status }) => inDraw || status === "removed")
    .map((place) =>
      place.drawResult
        ? place
        : { ...place, outcome: entryOutcome(place, { phase: "live", beforeDraw: !due, calledOff }) },
    );

  const awaited = Boolean(draw?.secret) && own.some(({ outcome }) => outcome === "drawing");
  const tickets = draw?.items.reduce((sum, item) => sum + item.tickets.length, 0) ?? 0;
  useEffect(() => {
    if (!awaited || !me) return;
    const timer = setTimeout(refreshMe, DUE_POLL_MS / 2 + Math.random() * tickets * SPREAD_MS_PER_TICKET);
    return () => clearTimeout(timer);
  }, [awaited, me, tickets, refreshMe]);

  return { draw, due, own };
}
