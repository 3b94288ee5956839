import { useEffect, useEffectEvent } from "react";
import { useMe } from "@/components/me/me-provider";
import { useReload } from "@/components/orders/use-view";
import type { MyHold } from "@/lib/orders/my-holds";
import { awaitsCheckout } from "@/lib/stock/reservation";

/** Loads the checkout anew when a hold has ended, or another tab has won, dropped or ordered one. */
export function useFreshHolds(holds: MyHold[], paused: boolean): void {
  const { reload, reloading } = useReload();
  const { me } = useMe();
  const compare = useEffectEvent(({ user, orders, now }: NonNullable<typeof me>) => {
    if (paused || reloading || !user) return;
    const open = orders.filter((order) => awaitsCheckout(order) && Number(order.payBy) > now);
    const same =
      open.length === holds.length && holds.every(({ id }) => open.some((order) => order.id === id));
    if (!same) reload();
  });
  useEffect(() => {
    if (me) compare(me);
  }, [me]);
}
