import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import type { JoinAnswer, JoinBody } from "@/lib/base/line-wire";
import type { BuyAnswer, BuyBody } from "@/lib/base/wire";
import { newKey, sendPress } from "./send";
import { openKey, type Press } from "./standing/facts";
import { recall, remember } from "./tab-storage";

/**
 * A refusal may hide a win: a browser resends a request whose connection broke by itself, unmarked as a retry.
 * So every loser looks at their orders once, after this long and up to twice as long again, when the rush is over.
 */
const SECOND_LOOK_MS = 3000;
/** Public pages are cached this long, so the first refresh may bring the old price again. */
const PAGE_CACHE_MS = 1500;
/** Together longer than the shop lets a request wait for its commit. */
const LOOKS = 3;
const LOOK_MS = 1000;
/** A slow line can deliver the request later still, so the page looks on, ever more rarely. */
const RAREST_LOOK_MS = 30_000;
/** The me route tells what is behind these, and also when that has stopped being true. */
const TOLD_BY_ME = ["LOGIN_REQUIRED", "NOT_ELIGIBLE", "KEY_REUSED"];
/** These mean that the page's `me` is behind. */
const NEWS_OF_ME = ["OK", "NO_ANSWER", "QUOTA_EXCEEDED", "FORBIDDEN", "TOO_MANY_HOLDS", ...TOLD_BY_ME];

const IDLE: Press = { step: "idle" };

type Sent = Promise<{ code: string } | undefined>;

type Controls = {
  press: Press;
  buy: (body: BuyBody) => Sent;
  join: (body: JoinBody) => Sent;
  leave: (saleId: number, itemId: number) => void;
  /** Puts a refusal away. */
  dismiss: () => void;
};

/** The logged-in shopper's presses on one listing. Only a press sends anything: a reload only looks. */
export function usePress(listingId: number): Controls {
  const router = useRouter();
  const { me, refreshMe, isRefreshing } = useMe();
  const [press, setPress] = useState<Press>(IDLE);
  const running = useRef<AbortController>(undefined);
  const followUp = useRef<ReturnType<typeof setTimeout>>(undefined);
  const slot = me?.user ? `attempt.${me.user.id}.${listingId}` : undefined;
  const unansweredKey = openKey(press, me);

  function change(next: Press): void {
    if (slot) remember(slot, "key" in next && next.key ? next : undefined);
    setPress(next);
  }

  async function send(path: string, body: object, key?: string): Sent {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    clearTimeout(followUp.current);
    change(key ? { step: "sending", key } : { step: "joining" });
    const answer = await sendPress<BuyAnswer | JoinAnswer>(path, body, {
      ...{ key, signal },
      isRetry: key === unansweredKey,
      onRetry: (offline) => change({ step: "retrying", key, offline }),
    });
    if (signal.aborted) return undefined;

    const refusal = { step: "refused", at: Date.now(), leaving: path.endsWith("/leave") } as const;
    if (answer.code === "OK")
      change(
        key && "order" in answer ? { step: "won", order: { ...answer.order, key } } : { step: "settling" },
      );
    else if (key && answer.code === "NO_ANSWER") change({ step: "checking", key, looks: 0 });
    else if (answer.code === "NO_ANSWER") change({ ...refusal, code: answer.offline ? "OFFLINE" : "BUSY" });
    else change(TOLD_BY_ME.includes(answer.code) ? { step: "settling" } : { ...refusal, code: answer.code });

    if (answer.code === "PRICE_CHANGED") {
      router.refresh();
      followUp.current = setTimeout(router.refresh, PAGE_CACHE_MS);
    } else if (!key || NEWS_OF_ME.includes(answer.code)) refreshMe();
    else followUp.current = setTimeout(refreshMe, SECOND_LOOK_MS * (1 + 2 * Math.random()));
    return answer;
  }

  // Before the paint, so that Buy never shows in between.
  useLayoutEffect(() => {
    if (!slot) return;
    const earlier = recall<{ step: Press["step"]; key: string }>(slot);
    if (earlier?.step === "unconfirmed") setPress({ step: "unconfirmed", key: earlier.key });
    else if (earlier) setPress({ step: "checking", key: earlier.key, looks: 0 });
    return () => {
      running.current?.abort();
      clearTimeout(followUp.current);
      setPress(IDLE);
    };
  }, [slot]);

  const isSettled = press.step === "settling" ? !isRefreshing : "key" in press && press.key !== unansweredKey;
  const finish = useEffectEvent(() => {
    running.current?.abort();
    change(IDLE);
  });
  useEffect(() => {
    if (isSettled) finish();
  }, [isSettled]);

  const look = useEffectEvent((key: string, looks: number) => {
    refreshMe();
    change(looks < LOOKS ? { step: "checking", key, looks: looks + 1 } : { step: "unconfirmed", key });
  });
  useEffect(() => {
    if (press.step !== "checking" || isRefreshing) return;
    const timer = setTimeout(() => look(press.key, press.looks), LOOK_MS);
    return () => clearTimeout(timer);
  }, [press, isRefreshing]);

  useEffect(() => {
    if (press.step !== "unconfirmed") return;
    let timer: ReturnType<typeof setTimeout>;
    const lookAfter = (waitMs: number): void => {
      timer = setTimeout(() => {
        refreshMe();
        lookAfter(Math.min(waitMs * 1.5, RAREST_LOOK_MS));
      }, waitMs);
    };
    lookAfter(2 * LOOK_MS);
    return () => clearTimeout(timer);
  }, [press.step, refreshMe]);

  return {
    press,
    // With the key of a press that got no answer, so that the two make one reservation at most.
    buy: (body) => send("/api/seckill", body, unansweredKey ?? newKey()),
    join: (body) => send("/api/line", body),
    leave: (saleId, itemId) => void send(`/api/sales/${saleId}/line/${itemId}/leave`, {}),
    dismiss: () => setPress((current) => (current.step === "refused" ? IDLE : current)),
  };
}
