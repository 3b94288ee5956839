"use client";

import { useParams, usePathname } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useMemo, useReducer, useRef, useState } from "react";
import { parseId } from "@/lib/base/bounds";
import type { MeAnswer } from "@/lib/base/wire";
import { betterReading, type ClockReading, readClock, watchForClockJumps } from "./clock";
import { getJson, usePoll } from "./use-poll";

const PENDING_POLL_MS = 4000;
const FAR_BACK_POLL_MS = 60_000;
const BARRED_POLL_MS = 30_000;
/** So many at the head of a line ask as often as someone with an unpaid order. */
const NEAR_THE_HEAD = 10;
/** A reading less exact than this is taken again, but only a few times: a slow server needs no more requests. */
const GOOD_ENOUGH_MS = 400;
const MAX_READINGS = 3;

type Me = {
  /** Undefined until the server has answered. It outlasts a move to another page. */
  user?: MeAnswer["user"];
  /** The whole answer, once there is one for this page. */
  me?: MeAnswer;
  /** Add it to Date.now() for the server's time. */
  clockOffsetMs?: number;
  refreshMe: () => void;
  /** From a call of `refreshMe` until `me` is newer than that call. */
  isRefreshing: boolean;
};

const MeContext = createContext<Me>({ refreshMe: () => {}, isRefreshing: false });

export function useMe(): Me {
  return use(MeContext);
}

/** The further back, the less often. An entry that has no place before its draw does not ask. */
function linePollMs({ line }: MeAnswer): number | undefined {
  const positions = line.flatMap(({ position }) => position ?? []);
  if (positions.length === 0) return undefined;
  const slowdown = Math.sqrt(Math.max(1, Math.min(...positions) / NEAR_THE_HEAD));
  return Math.min(PENDING_POLL_MS * slowdown, FAR_BACK_POLL_MS);
}

/** What bars a shopper is put right elsewhere: in another window, on their phone, or by the merchant. */
function isBarred(me: MeAnswer | undefined): boolean {
  return Boolean(me?.failedRule || me?.user?.blocked);
}

/** Public pages are the same for everybody. This asks who is looking, and what time the server has. */
export function MeProvider({ children }: { children: ReactNode }): ReactNode {
  const path = usePathname();
  const saleId = parseId(useParams<{ saleId?: string }>().saleId);
  const [known, setKnown] = useState<{
    path: string;
    me: MeAnswer;
    clock: ClockReading;
    refreshes: number;
  }>();
  const [refreshes, refreshMe] = useReducer((count: number) => count + 1, 0);
  const readings = useRef(0);

  useEffect(() => watchForClockJumps(refreshMe), []);

  const barred = isBarred(known?.me);
  useEffect(() => {
    if (!barred) return;
    window.addEventListener("focus", refreshMe);
    return () => window.removeEventListener("focus", refreshMe);
  }, [barred]);

  usePoll(`${refreshes} ${path}`, async (stale) => {
    const sentAt = performance.now();
    const me = await getJson<MeAnswer>(saleId ? `/api/me?saleId=${saleId}` : "/api/me");
    if (!me || stale.aborted) return undefined;
    const clock = betterReading(known?.clock, readClock(me.now, Date.now(), performance.now() - sentAt));
    setKnown({ path, me, clock, refreshes });
    readings.current = clock.errorMs > GOOD_ENOUGH_MS ? readings.current + 1 : 0;
    const clockIsVague = readings.current > 0 && readings.current < MAX_READINGS;
    const pending = me.orders.some((order) => order.status === "unpaid");
    if (pending || clockIsVague) return PENDING_POLL_MS;
    return linePollMs(me) ?? (isBarred(me) ? BARRED_POLL_MS : undefined);
  });

  const value = useMemo(
    () => ({
      user: known?.me.user,
      me: known?.path === path ? known.me : undefined,
      clockOffsetMs: known?.clock.offsetMs,
      refreshMe,
      isRefreshing: known?.refreshes !== refreshes,
    }),
    [known, path, refreshes],
  );
  return <MeContext value={value}>{children}</MeContext>;
}
