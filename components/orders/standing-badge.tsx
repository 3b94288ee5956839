import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ORDER_TONES, OrderStatusBadge } from "@/components/ui/status-badge";
import type { MyOrder } from "@/lib/orders/my-orders";

export function StandingBadge({ order: { status, standing } }: { order: MyOrder }): ReactNode {
  const t = useTranslations("orders.badge");
  if (standing === "collected" || standing === "refunding" || standing === "takenBack")
    return <Badge tone={ORDER_TONES[status]}>{t(standing)}</Badge>;
  return <OrderStatusBadge status={status} />;
}
