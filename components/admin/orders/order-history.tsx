import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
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
    <Card title={t("timeline.title")}>
      <ol className="space-y-4 text-sm">
        {entries.map(({ id, what, who, note, at }) => (
          <li key={id} className="group wrap-anywhere relative pl-6">
            <span className="absolute top-2.5 -bottom-6 left-1 w-px bg-line group-last:hidden" />
            <span className="absolute top-1.5 left-0 size-2.25 rounded-full bg-line-strong group-last:bg-brand" />
            <p className="font-semibold">{what}</p>
            {note && <p>{note}</p>}
            <p className="mt-0.5 text-muted text-xs">
              <DateTime value={at} seconds /> · <span className="inline-block">{who}</span>
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
