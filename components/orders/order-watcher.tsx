"use client";

import { useRouter } from "next/navigation";
import { getJson, usePoll } from "@/components/me/use-poll";
import type { MeAnswer } from "@/lib/base/wire";

const POLL_MS = 3000;

/** Renders an unpaid order's page anew once it is paid or released. The me route costs far less than the page. */
export function OrderWatcher({ saleId, orderId }: { saleId: number; orderId: number }): null {
  const router = useRouter();
  usePoll(String(orderId), async (stale) => {
    const me = await getJson<MeAnswer>(`/api/me?saleId=${saleId}`);
    if (!me || stale.aborted) return undefined;
    if (!me.orders.some(({ id, status }) => id === orderId && status === "unpaid")) router.refresh();
    return POLL_MS;
  });
  return null;
}
