import { useSecondsUntil } from "@/components/me/use-seconds-until";
import type { MyOrder } from "@/lib/orders/my-orders";

/** Whether an order that the page has as unpaid can no longer be paid. By the clock, so it needs no answer. */
export function useTimeIsUp({ status, payBy, waitingSince }: MyOrder): boolean {
  const running = status === "unpaid" && waitingSince === null;
  return useSecondsUntil(running ? payBy : 0) === 0 && running;
}
