import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import { Timeline } from "@/components/ui/timeline";
import type { MerchantOrder, OrderChange } from "@/lib/orders/merchant-orders";

export function OrderHistory({
  order,
  changes,
}: {
  order: MerchantOrder;
  changes: OrderChange[];
}): ReactNode {
  const t = useTranslations("adminOrders");
  const nameOf = (actor: string): string => {
    const key = `actor.${actor}` as "actor.system";
    return /^[a-z]+$/i.test(actor) && t.has(key) ? t(key) : actor;
  };
  const entries = [
    {
      id: 0,
      what: t(order.outside ? "timeline.deducted" : "timeline.unpaid"),
      who: order.outside ? t("stockApi") : nameOf("shopper"),
      note: "",
      at: order.createdAt,
    },
    ...changes.map(({ fromStatus, toStatus, actor, ...change }) => ({
      ...change,
      what: t(fromStatus === toStatus ? "timeline.noted" : `timeline.${toStatus}`),
      who: nameOf(actor),
    })),
  ];
  return (
    <Timeline
      title={t("timeline.title")}
      entries={entries.map(({ at, who, ...entry }) => ({
        ...entry,
        when: (
          <>
            <DateTime value={at} seconds /> · <span className="inline-block">{who}</span>
          </>
        ),
      }))}
    />
  );
}
