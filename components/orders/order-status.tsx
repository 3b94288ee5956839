import { CircleCheck, CircleX, type LucideIcon, Store, Timer, TimerOff, Truck, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { ORDER_TONES } from "@/components/ui/status-badge";
import { TONES } from "@/components/ui/tone";
import { wrapText } from "@/components/ui/wrap-text";
import type { MyOrder, Standing } from "@/lib/orders/my-orders";
import { PayTimer } from "./pay-timer";
import { useTimeIsUp } from "./use-time-is-up";

const ICONS: Record<Standing, LucideIcon> = {
  unpaid: Timer,
  paid: CircleCheck,
  toCollect: CircleCheck,
  shipped: Truck,
  collected: Store,
  cancelled: CircleX,
  expired: TimerOff,
  refunding: Undo2,
  refunded: Undo2,
  takenBack: Undo2,
};

const EXPIRED = { status: "expired", standing: "expired" } as const;

/** Where the order stands, and what happens next. */
export function OrderStatusCard({ order }: { order: MyOrder }): ReactNode {
  const t = useTranslations("orders");
  const { payBy, waitingSince } = order;
  const { status, standing } = useTimeIsUp(order) ? EXPIRED : order;
  const Icon = ICONS[standing];
  return (
    <Card>
      <div className="flex flex-wrap gap-4">
        <Icon className={`box-content size-5 shrink-0 rounded-full p-3 ${TONES[ORDER_TONES[status]]}`} />
        <div className="min-w-0 grow basis-48">
          <div aria-live="polite">
            <h2 className="text-heading">{t(`status.${standing}.title`)}</h2>
            <p className="mt-0.5 text-pretty text-muted text-sm">{t(`status.${standing}.text`)}</p>
          </div>
          {status === "unpaid" && waitingSince !== null && (
            <p className="mt-4 font-semibold text-sm">{t("clockStands")}</p>
          )}
          {status === "unpaid" && waitingSince === null && (
            <p className="mt-4 flex flex-col gap-0.5 text-muted text-sm">
              <PayTimer payBy={payBy} className="block text-3xl text-ink" />
              <span className="text-pretty">
                {wrapText(t.rich("payBy", { time: () => <DateTime zone value={payBy} /> }))}
              </span>
            </p>
          )}
        </div>
      </div>
    </Card>
  );
}
