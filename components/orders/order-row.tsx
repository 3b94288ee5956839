import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import { Price } from "@/components/ui/price";
import { OrderStatusBadge } from "@/components/ui/status-badge";
import type { MyOrder } from "@/lib/orders/my-orders";
import { OrderItem } from "./order-item";
import { PayTimer } from "./pay-timer";

export function OrderRow({ order, currency }: { order: MyOrder; currency: string }): ReactNode {
  const t = useTranslations("common");
  return (
    <li className="relative rounded-card border bg-surface shadow-card transition-shadow hover:shadow-raised">
      <div className="flex items-center justify-between gap-3 border-b px-4 py-3 sm:px-5">
        <p className="flex gap-x-3 text-muted text-sm max-sm:flex-col">
          <span className="font-semibold text-ink">{t("orderNumber", { id: String(order.id) })}</span>
          <DateTime value={order.createdAt} />
        </p>
        <OrderStatusBadge status={order.status} />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 p-4 sm:px-5">
        <OrderItem order={order} href={`/orders/${order.id}`} />
        <p className="ml-auto flex flex-col items-end text-sm text-warning">
          <Price amountMinor={order.totalMinor} currency={currency} className="font-bold text-ink text-lg" />
          {order.status === "unpaid" && order.payBy !== null && <PayTimer payBy={order.payBy} />}
        </p>
      </div>
    </li>
  );
}
