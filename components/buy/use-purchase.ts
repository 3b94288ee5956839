import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import type { BuyAnswer, BuyBody } from "@/lib/base/wire";
import { type Attempt, newAttempt, sendAttempt } from "./attempt";
import { recall, remember } from "./tab-storage";

/**
 * A refusal may hide a win: a browser resends a request whose connection broke by itself, unmarked as a retry.
 * So every loser looks at their orders once, after this long and up to twice as long again, when the rush is over.
 */
const SECOND_LOOK_MS = 3000;
/** Public pages are cached this long, so the first refresh may bring the old price again. */
const PAGE_CACHE_MS = 1500;

export type Purchase =
  | { step: "idle" }
  | { step: "sending" | "retrying" | "unconfirmed"; attempt: Attempt }
  | { step: "answered"; answer: BuyAnswer };

type Controls = {
  purchase: Purchase;
  buy: (body: BuyBody) => Promise<BuyAnswer | undefined>;
  /** Sends an unconfirmed attempt again. */
  resume: () => void;
  /** Puts the last answer away. */
  dismiss: () => void;
};

/** The logged-in shopper's purchase of one listing, from the click to a definite answer, across reloads. */
export function usePurchase(listingId: number): Controls {
  const router = useRouter();
  const { me, refreshMe } = useMe();
  const [purchase, setPurchase] = useState<Purchase>({ step: "idle" });
  const [asked, setAsked] = useState<{ itemId: number; knownIds: number[] }>();
  const running = useRef<AbortController>(undefined);
  const followUp = useRef<ReturnType<typeof setTimeout>>(undefined);
  const slot = me?.user ? `attempt.${me.user.id}.${listingId}` : undefined;

  async function run(attempt: Attempt, isRetry: boolean): Promise<BuyAnswer | undefined> {
    if (!slot || running.current) return undefined;
    running.current = new AbortController();
    const { signal } = running.current;
    remember(slot, attempt);
    setPurchase({ step: isRetry ? "retrying" : "sending", attempt });
    clearTimeout(followUp.current);
    setAsked({ itemId: attempt.body.itemId, knownIds: me?.orders.map(({ id }) => id) ?? [] });
    const onRetry = (): void => {
      if (!signal.aborted) setPurchase({ step: "retrying", attempt });
    };
    const answer = await sendAttempt(attempt, { isRetry, onRetry, signal });
    // The attempt stays remembered, so that its answer is fetched and shown when the shopper comes back.
    if (signal.aborted) return undefined;
    running.current = undefined;
    if (answer) remember(slot, undefined);
    setPurchase(answer ? { step: "answered", answer } : { step: "unconfirmed", attempt });

    const code = answer?.code;
    if (code === "OK" || code === "LOGIN_REQUIRED" || code === "QUOTA_EXCEEDED") refreshMe();
    else if (code === "PRICE_CHANGED") {
      router.refresh();
      followUp.current = setTimeout(router.refresh, PAGE_CACHE_MS);
    } else followUp.current = setTimeout(refreshMe, SECOND_LOOK_MS * (1 + 2 * Math.random()));
    return answer;
  }

  const resumeRemembered = useEffectEvent((name: string) => {
    const attempt = recall<Attempt>(name);
    if (attempt) void run(attempt, true);
  });

  useEffect(() => {
    if (!slot) return;
    resumeRemembered(slot);
    return () => {
      running.current?.abort();
      running.current = undefined;
      clearTimeout(followUp.current);
      setPurchase({ step: "idle" });
    };
  }, [slot]);

  const refused = purchase.step === "answered" && !["OK", "QUOTA_EXCEEDED"].includes(purchase.answer.code);
  const order =
    refused && me?.orders.find(({ id, itemId }) => itemId === asked?.itemId && !asked.knownIds.includes(id));

  return {
    purchase: order ? { step: "answered", answer: { code: "OK", order } } : purchase,
    buy: (body) => run(newAttempt(body), false),
    resume: () => purchase.step === "unconfirmed" && void run(purchase.attempt, true),
    dismiss: () => setPurchase((current) => (current.step === "answered" ? { step: "idle" } : current)),
  };
}
