import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import { Timeline } from "@/components/ui/timeline";
import type { OrderStep } from "@/lib/orders/my-orders";

export function OrderTimeline({ steps }: { steps: OrderStep[] }): ReactNode {
  const t = useTranslations("orders.timeline");
  const entries = steps.map(({ status, at }) => ({
    id: status,
    what: t(status),
    when: <DateTime value={at} />,
  }));
  return <Timeline title={t("title")} entries={entries} />;
}
