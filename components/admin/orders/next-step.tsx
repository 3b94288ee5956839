import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FormInput, FormSubmit } from "@/components/admin/admin-form";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Notice } from "@/components/ui/notice";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";
import { canUndergo } from "@/lib/orders/order";
import { OrdersForm } from "./orders-form";
import type { OrdersAction } from "./outcome";

/** The form that ships the order, or else what it waits for. */
export function NextStep({ order, ship }: { order: MerchantOrder; ship: OrdersAction }): ReactNode {
  const t = useTranslations("adminOrders");
  const { id, status, payBy } = order;
  const say = (text: ReactNode, tone: "info" | "warning" = "info"): ReactNode => (
    <Notice tone={tone} role="none">
      {text}
    </Notice>
  );
  if (order.outside) return say(t("refused.deduction"));
  if (status === "cancelled" || status === "expired") return say(t(`refused.${status}`));
  if (status === "unpaid" && payBy !== null)
    return say(t.rich("heldUntil", { time: () => <DateTime value={payBy} seconds /> }));
  if (!canUndergo(order, "ship")) return null;
  if (!order.shipTo) return say(t("refused.noAddress"), "warning");
  return (
    <Card title={t("ship.title")}>
      <OrdersForm action={ship} ids={[id]}>
        <div className="grid gap-4 sm:grid-cols-2">
          <FormInput name="carrier" label={t("ship.carrier")} autoComplete="on" />
          <FormInput name={`tracking-${id}`} label={t("ship.tracking")} />
        </div>
        <FormSubmit className="sm:self-end">{t("ship.button")}</FormSubmit>
      </OrdersForm>
    </Card>
  );
}
