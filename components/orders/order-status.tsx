import { CircleCheck, CircleX, type LucideIcon, Timer, TimerOff, Truck, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { ORDER_TONES } from "@/components/ui/status-badge";
import { TONES } from "@/components/ui/tone";
import type { OrderStatus } from "@/lib/base/wire";
import type { MyOrder } from "@/lib/orders/my-orders";
import { OrderWatcher } from "./order-watcher";
import { PayTimer } from "./pay-timer";

const ICONS: Record<OrderStatus, LucideIcon> = {
  unpaid: Timer,
  paid: CircleCheck,
  shipped: Truck,
  cancelled: CircleX,
  expired: TimerOff,
  refunded: Undo2,
};

/** Where the order stands, and what happens next. */
export function OrderStatusCard({ order }: { order: MyOrder }): ReactNode {
  const t = useTranslations("orders");
  const { status, payBy } = order;
  const Icon = ICONS[status];
  return (
    <Card>
      <div className="flex gap-4">
        <Icon className={`box-content size-5 shrink-0 rounded-full p-3 ${TONES[ORDER_TONES[status]]}`} />
        <div className="min-w-0 flex-1">
          <div aria-live="polite">
            <h2 className="text-heading">{t(`status.${status}.title`)}</h2>
            <p className="mt-0.5 text-pretty text-muted text-sm">{t(`status.${status}.text`)}</p>
          </div>
          {status === "unpaid" && payBy !== null && (
            <p className="mt-4 flex flex-col gap-0.5 text-muted text-sm">
              <PayTimer payBy={payBy} className="block text-3xl text-ink" />
              <span className="text-pretty">
                {t.rich("payBy", { time: () => <DateTime zone value={payBy} /> })}
              </span>
            </p>
          )}
        </div>
      </div>
      {status === "unpaid" && <OrderWatcher saleId={order.saleId} orderId={order.id} />}
    </Card>
  );
}
