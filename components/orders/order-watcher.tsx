import { getJson, usePoll } from "@/components/me/use-poll";
import type { PaymentAnswer } from "@/lib/base/wire";
import { useReload } from "./use-view";

const POLL_MS = 3000;

type Props = {
  orderId: number;
  shown: PaymentAnswer;
  /** While the shopper is on their way to a provider. */
  paused?: boolean;
};

/** Loads an order's view anew once it is out of date. The route that says so costs less than the view. */
export function OrderWatcher({ orderId, shown, paused }: Props): null {
  const { reload, reloading } = useReload();
  usePoll(paused ? null : String(orderId), async (stale) => {
    const now = await getJson<PaymentAnswer>(`/api/orders/${orderId}/payment`);
    if (!now || stale.aborted) return undefined;
    const changed =
      now.status !== shown.status || now.payBy !== shown.payBy || now.payment?.state !== shown.payment?.state;
    if (changed && !reloading) reload();
    return POLL_MS;
  });
  return null;
}
