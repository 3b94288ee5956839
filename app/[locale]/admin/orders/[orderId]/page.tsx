import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { findOr404, type RouteProps } from "@/app/[locale]/(store)/route-input";
import { requireAdmin } from "@/app/[locale]/admin/guard";
import {
  cancelAction,
  correctParcelAction,
  handBackAction,
  markPaidAction,
  refundAction,
  shipAction,
} from "@/app/[locale]/admin/orders/actions";
import { FormSelect } from "@/components/admin/admin-form";
import { ActionDialog } from "@/components/admin/orders/action-dialog";
import { DeductionSummary } from "@/components/admin/orders/deduction-summary";
import { NextStep } from "@/components/admin/orders/next-step";
import { OrderBuyer } from "@/components/admin/orders/order-buyer";
import { OrderHistory } from "@/components/admin/orders/order-history";
import { OrderPayments } from "@/components/admin/orders/order-payments";
import { OutcomeNotice, Outcomes } from "@/components/admin/orders/orders-form";
import { PageHeader } from "@/components/admin/page-header";
import { OrderAmounts } from "@/components/orders/order-amounts";
import { OrderDelivery } from "@/components/orders/order-delivery";
import { Badge } from "@/components/ui/badge";
import { DateTime } from "@/components/ui/date-time";
import { Link } from "@/components/ui/link";
import { OrderStatusBadge } from "@/components/ui/status-badge";
import { formatMoney } from "@/lib/base/money";
import { changesOf, readMerchantOrders } from "@/lib/orders/merchant-orders";
import { paymentsOf } from "@/lib/payments/read-payments";
import { settings } from "@/lib/shop/settings";
import { canUndergo } from "@/lib/stock/order";

export async function generateMetadata({ params }: RouteProps<"orderId">): Promise<Metadata> {
  const t = await getTranslations("common");
  return { title: t("orderNumber", { id: await findOr404((await params).orderId, String) }) };
}

export default async function AdminOrderPage({ params }: RouteProps<"orderId">): Promise<ReactNode> {
  const { orderId } = await params;
  await requireAdmin(`/admin/orders/${encodeURIComponent(orderId)}`);
  const order = await findOr404(orderId, async (id) => (await readMerchantOrders([id]))[0]);
  const t = await getTranslations("adminOrders");
  const { currency } = await settings();
  const [changes, payments] = await Promise.all([changesOf(order.id), paymentsOf(order.id)]);
  const Summary = order.outside ? DeductionSummary : OrderAmounts;
  const subject = { ids: [order.id], amount: formatMoney(order.totalMinor, currency, await getLocale()) };
  return (
    <Outcomes key={order.id}>
      <PageHeader
        title={(await getTranslations("common"))("orderNumber", { id: String(order.id) })}
        back={{ href: "/admin/orders", label: t("title") }}
        badge={
          <>
            <OrderStatusBadge status={order.status} />
            {order.outside && <Badge>{t("stockApi")}</Badge>}
          </>
        }
        actions={
          <>
            {canUndergo(order, "cancel") && (
              <ActionDialog name="cancel" action={cancelAction} variant="secondary" {...subject} />
            )}
            {canUndergo(order, "pay") && (
              <ActionDialog name="markPaid" action={markPaidAction} {...subject} />
            )}
            {canUndergo(order, "refundAndRestock") && (
              <ActionDialog name="refund" action={refundAction} variant="secondary" {...subject}>
                <FormSelect
                  name="units"
                  label={t("refund.units")}
                  defaultValue={order.status === "paid" ? "restock" : "writeOff"}
                >
                  <option value="restock">{t("refund.restock")}</option>
                  <option value="writeOff">{t("refund.writeOff")}</option>
                </FormSelect>
              </ActionDialog>
            )}
          </>
        }
      >
        <DateTime value={order.createdAt} zone /> ·{" "}
        <Link href={`/admin/sales/${order.saleId}`} className="inline-block max-w-full text-link">
          {order.saleName}
        </Link>
      </PageHeader>
      <OutcomeNotice />
      <div className="grid grid-cols-1 items-start gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="space-y-5">
          <NextStep order={order} ship={shipAction} correctParcel={correctParcelAction} />
          <Summary order={order} currency={currency} />
          <OrderPayments payments={payments} handBack={handBackAction} />
        </div>
        <div className="space-y-5">
          <OrderBuyer order={order} />
          {order.shipTo && <OrderDelivery order={order} accountAddress={null} />}
          <OrderHistory order={order} changes={changes} />
        </div>
      </div>
    </Outcomes>
  );
}
