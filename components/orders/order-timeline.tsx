import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import { Timeline } from "@/components/ui/timeline";
import { formatMoney } from "@/lib/base/money";
import type { MyOrder } from "@/lib/orders/my-orders";
import type { OrderStep } from "@/lib/orders/my-steps";
import { itemName } from "@/lib/sales/sale";

type Props = { order: MyOrder; steps: OrderStep[]; currency: string };

export function OrderTimeline({ order, steps, currency }: Props): ReactNode {
  const t = useTranslations("orders.timeline");
  const locale = useLocale();
  const nameOf = (lineId: number): string => {
    const line = order.lines.find(({ id }) => id === lineId);
    return itemName(line && { title: line.name, label: line.label });
  };
  const entries = steps.map(({ kind, at, refund }, index) => ({
    id: index,
    what: t(kind === "shipped" && order.pickupPlace !== null ? "collected" : kind, {
      amount: formatMoney(refund?.amountMinor ?? 0, currency, locale),
    }),
    note: refund?.lines.map((line) => `${nameOf(line.id)} × ${line.quantity}`).join(", "),
    when: <DateTime value={at} />,
  }));
  return <Timeline title={t("title")} entries={entries} />;
}
