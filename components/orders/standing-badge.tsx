import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ORDER_TONES, OrderStatusBadge } from "@/components/ui/status-badge";
import type { MyOrder } from "@/lib/orders/my-orders";
import { UnpaidBadge } from "./unpaid-badge";

export function StandingBadge({ order }: { order: MyOrder }): ReactNode {
  const t = useTranslations();
  const { status, standing, payBy, waitingSince } = order;
  if (standing === "unpaid")
    return (
      <UnpaidBadge label={t("common.orderStatus.unpaid")} payBy={waitingSince === null ? payBy : undefined} />
    );
  if (standing === "collected" || standing === "refunding" || standing === "takenBack")
    return <Badge tone={ORDER_TONES[status]}>{t(`orders.badge.${standing}`)}</Badge>;
  return <OrderStatusBadge status={status} />;
}
