import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FormInput, FormSubmit } from "@/components/admin/admin-form";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Notice } from "@/components/ui/notice";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";
import { allows } from "@/lib/orders/order";
import { ActionDialog } from "./action-dialog";
import { OrdersForm } from "./orders-form";
import type { OrdersAction } from "./outcome";
import { PackingShown } from "./packing-shown";

function ParcelForm({
  order,
  action,
  submit,
}: {
  order: MerchantOrder;
  action: OrdersAction;
  submit: string;
}): ReactNode {
  const t = useTranslations("adminOrders.ship");
  const { id, carrier, trackingNumber } = order;
  return (
    <OrdersForm action={action} ids={[id]}>
      <PackingShown orders={[order]} />
      <div className="grid gap-4 sm:grid-cols-2">
        <FormInput name="carrier" label={t("carrier")} defaultValue={carrier ?? ""} autoComplete="on" />
        <FormInput name={`tracking-${id}`} label={t("tracking")} defaultValue={trackingNumber ?? ""} />
      </div>
      <FormSubmit className="sm:self-end">{submit}</FormSubmit>
    </OrdersForm>
  );
}

type Props = { order: MerchantOrder; ship: OrdersAction; collect: OrdersAction; correctParcel: OrdersAction };

/** The form that hands the order over or corrects its parcel, or else what it waits for. */
export function NextStep({ order, ship, collect, correctParcel }: Props): ReactNode {
  const t = useTranslations("adminOrders");
  const { status, payBy } = order;
  const say = (text: ReactNode, tone: "info" | "warning" = "info"): ReactNode => (
    <Notice tone={tone} role="none">
      {text}
    </Notice>
  );
  const pickup = order.pickupPlace !== null;
  if (allows(order, "payLate")) return say(t(`refused.${status}`));
  if (status === "unpaid")
    return say(t.rich("heldUntil", { time: () => <DateTime value={payBy} seconds /> }));
  if (allows(order, "correctParcel") && !pickup)
    return (
      <Card>
        <details>
          <summary className="-my-2 cursor-pointer py-2 font-semibold text-sm">
            {t("correctParcel.open")}
          </summary>
          <p className="mt-3 mb-4 text-muted text-sm">{t("correctParcel.text")}</p>
          <ParcelForm order={order} action={correctParcel} submit={t("correctParcel.button")} />
        </details>
      </Card>
    );
  if (!allows(order, "ship")) return null;
  const warning = order.disputed && <div className="mb-4">{say(t("ship.disputed"), "warning")}</div>;
  if (pickup)
    return (
      <Card title={t("collect.title")}>
        {warning}
        <ActionDialog name="collect" action={collect} ids={[order.id]}>
          <PackingShown orders={[order]} />
        </ActionDialog>
      </Card>
    );
  if (!order.shipTo) return say(t("refused.noAddress"), "warning");
  return (
    <Card title={t("ship.title")}>
      {warning}
      <ParcelForm order={order} action={ship} submit={t("ship.button")} />
    </Card>
  );
}
