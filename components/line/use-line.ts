import { useEffect, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { withJitter } from "@/components/me/use-poll";
import type { BuyBody, JoinAnswer, LinePlace } from "@/lib/base/wire";

const REQUEST_TIMEOUT_MS = 12_000;
const MAX_SENDS = 6;
const RETRY_MS = 1000;
/** A press at zero may arrive just too early, and a fair start has few seconds to lose. */
const EARLY_RETRY_MS = 250;

type Refusal = Exclude<JoinAnswer, { code: "OK" }>;

export type Line = {
  /** The shopper's entries for this listing, newest first. */
  places: LinePlace[];
  /** From a press until the page shows its result. */
  pending: boolean;
  refusal?: Refusal;
  /** Whether their newest order, still unpaid, came from a line while this page was open, or from the draw. */
  offered: boolean;
  /** The merchant took out an entry of theirs in this sale, so they can enter none of its lines. */
  removed: boolean;
  join: (body: BuyBody) => Promise<JoinAnswer | undefined>;
  leave: (saleId: number, itemId: number) => void;
  dismiss: () => void;
  /** Stops calling their newest order an offer, so that they can buy more. */
  dismissOffer: () => void;
};

/** Joining or leaving twice is the same as once, so whatever has no definite answer is sent again. */
async function post(url: string, body: object): Promise<JoinAnswer> {
  for (let sends = 1; ; sends++) {
    const answer: JoinAnswer = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    })
      .then((response) => response.json())
      .catch(() => ({ code: "BUSY" }));
    if (sends === MAX_SENDS || !["BUSY", "RATE_LIMITED", "NOT_STARTED"].includes(answer.code)) return answer;
    const waitMs = answer.code === "NOT_STARTED" ? EARLY_RETRY_MS : RETRY_MS;
    await new Promise((resolve) => setTimeout(resolve, withJitter(waitMs * sends)));
  }
}

/** The logged-in shopper's part in the lines of one listing's items. */
export function useLine(itemIds: number[]): Line {
  const { me, refreshMe } = useMe();
  const [sending, setSending] = useState(false);
  const [refusal, setRefusal] = useState<Refusal>();
  const [meIsBehind, setMeIsBehind] = useState(false);
  /** The newest order that they had while waiting. A later one is the offer. */
  const [orderWhileWaiting, setOrderWhileWaiting] = useState<number>();
  const [dismissedOrder, setDismissedOrder] = useState<number>();

  const places = me?.line.filter(({ itemId }) => itemIds.includes(itemId)) ?? [];
  const waits = places.some(({ status }) => status === "waiting");
  const newestOrder = me?.orders.find(({ itemId }) => itemIds.includes(itemId));
  const newestOrderId = newestOrder?.id ?? 0;
  const pending = sending || meIsBehind;
  useEffect(() => {
    if (waits) setOrderWhileWaiting(newestOrderId);
  }, [waits, newestOrderId]);
  useEffect(() => {
    if (me) setMeIsBehind(false);
  }, [me]);

  async function send(url: string, body: object): Promise<JoinAnswer | undefined> {
    if (pending) return undefined;
    setSending(true);
    setRefusal(undefined);
    const answer = await post(url, body);
    setSending(false);
    if (answer.code === "OK") setMeIsBehind(true);
    else setRefusal(answer);
    refreshMe();
    return answer;
  }

  const offered =
    newestOrder?.status === "unpaid" &&
    newestOrderId !== dismissedOrder &&
    (newestOrderId > (orderWhileWaiting ?? newestOrderId) ||
      places.some(({ status }) => status === "offered"));
  return {
    ...{ places, pending, refusal, offered },
    removed: me?.line.some(({ status }) => status === "removed") ?? false,
    dismissOffer: () => setDismissedOrder(newestOrderId),
    join(body) {
      setOrderWhileWaiting(newestOrderId);
      return send("/api/line", body);
    },
    leave(saleId, itemId) {
      setOrderWhileWaiting(undefined);
      void send(`/api/sales/${saleId}/line/${itemId}/leave`, {});
    },
    dismiss() {
      setRefusal(undefined);
      if (!waits) setOrderWhileWaiting(undefined);
    },
  };
}
