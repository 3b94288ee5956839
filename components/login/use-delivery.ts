import { useState } from "react";
import { getJson, usePoll } from "@/components/me/use-poll";
import type { CodeDelivery, CodeDeliveryAnswer } from "@/lib/base/login-wire";
import { hasExpired, type SentCode } from "./use-code";

/** Most shoppers have their code by then, and never ask. */
const FIRST_POLL_MS = 3000;
const SLOWEST_POLL_MS = 15_000;

/** How a code's message fares. Undefined while it is too early to call it slow. */
export function useDelivery(sent: SentCode): CodeDelivery | "expired" | undefined {
  const [known, setKnown] = useState<{ at: number; delivery: CodeDelivery | "expired" }>();
  const { loginId, at } = sent;
  const delivery = known?.at === at ? known.delivery : undefined;
  const isOnItsWay = (state: typeof delivery): boolean =>
    !state || state === "waiting" || state === "delayed";

  // Also run when the tab comes back into view, which is when an expired code is noticed.
  usePoll(`${loginId} ${at}`, async (stale) => {
    if (hasExpired(sent)) return void setKnown({ at, delivery: "expired" });
    if (!isOnItsWay(delivery)) return undefined;
    const ageMs = Date.now() - at;
    if (ageMs < FIRST_POLL_MS / 2) return FIRST_POLL_MS;
    const answer = await getJson<CodeDeliveryAnswer>(`/api/login/code/${loginId}`);
    if (!answer || stale.aborted) return undefined;
    setKnown({ at, delivery: answer.delivery });
    return isOnItsWay(answer.delivery)
      ? Math.min(Math.max(FIRST_POLL_MS, ageMs / 2), SLOWEST_POLL_MS)
      : undefined;
  });
  return delivery;
}
