import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import type { OrderStep } from "@/lib/orders/my-orders";

export function OrderTimeline({ steps }: { steps: OrderStep[] }): ReactNode {
  const t = useTranslations("orders.timeline");
  return (
    <Card title={t("title")}>
      <ol className="ml-1 text-sm">
        {steps.map(({ status, at }) => (
          <li
            key={status}
            className="group relative border-l pb-5 pl-5 leading-none last:border-transparent last:pb-0"
          >
            <span className="absolute top-0 -left-1.5 size-2.75 rounded-full bg-line-strong group-last:bg-brand" />
            <p className="font-semibold">{t(status)}</p>
            <p className="mt-1.5 text-muted">
              <DateTime value={at} />
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
