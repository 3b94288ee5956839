"use client";

import { useRouter } from "next/navigation";
import { getJson, usePoll } from "@/components/me/use-poll";
import type { PaymentAnswer } from "@/lib/base/wire";

const POLL_MS = 3000;

type Props = {
  orderId: number;
  shown: PaymentAnswer;
  /** While the shopper is on their way to a provider, which a refresh could interrupt. */
  paused?: boolean;
};

/** Renders an order's page anew once it is out of date. The route costs far less than the page. */
export function OrderWatcher({ orderId, shown, paused }: Props): null {
  const router = useRouter();
  usePoll(paused ? null : String(orderId), async (stale) => {
    const now = await getJson<PaymentAnswer>(`/api/orders/${orderId}/payment`);
    if (!now || stale.aborted) return undefined;
    const changed =
      now.status !== shown.status || now.payBy !== shown.payBy || now.payment?.state !== shown.payment?.state;
    if (changed) router.refresh();
    return POLL_MS;
  });
  return null;
}
