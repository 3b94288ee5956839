import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { findOr404, type RouteProps } from "@/app/[locale]/(store)/route-input";
import { requireShopper } from "@/app/session";
import { OrderAmounts } from "@/components/orders/order-amounts";
import { OrderDelivery } from "@/components/orders/order-delivery";
import { OrderStatusCard } from "@/components/orders/order-status";
import { OrderTimeline } from "@/components/orders/order-timeline";
import { RefundNotices } from "@/components/payments/refund-notices";
import { BackLink } from "@/components/ui/back-link";
import { ClientMessages } from "@/components/ui/client-messages";
import { Notice } from "@/components/ui/notice";
import { OrderStatusBadge } from "@/components/ui/status-badge";
import { findMyOrder, isLastHold, stepsOf } from "@/lib/orders/my-orders";
import { noteReturnFromStripe } from "@/lib/payments/pay";
import { paymentsOf } from "@/lib/payments/read-payments";
import { settings } from "@/lib/shop/settings";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/order";
import { changeAddressAction } from "./actions";
import { Payment } from "./payment";

export async function generateMetadata({ params }: RouteProps<"orderId">): Promise<Metadata> {
  const id = await findOr404((await params).orderId, String);
  return { title: (await getTranslations("common"))("orderNumber", { id }) };
}

type Props = RouteProps<"orderId"> & { searchParams: Promise<{ from?: string | string[] }> };

export default async function OrderPage({ params, searchParams }: Props): Promise<ReactNode> {
  const t = await getTranslations();
  const locale = await getLocale();
  const { orderId } = await params;
  const shopper = await requireShopper(locale, `/${locale}/orders/${orderId}`);
  const readOrder = () => findOr404(orderId, (id) => findMyOrder(shopper.id, id));
  const fromStripe = (await searchParams).from === "stripe";
  if (fromStripe) await noteReturnFromStripe(shopper.id, (await readOrder()).id);
  const order = await readOrder();
  const payments = await paymentsOf(order.id);
  const payment = order.status === "unpaid" && (
    <Payment order={order} shopper={shopper} confirming={fromStripe && payments.length === 0} />
  );
  const { currency } = await settings();
  return (
    <div className="mx-auto max-w-5xl">
      <BackLink href="/orders">{t("orders.title")}</BackLink>
      <div className="mb-6 flex flex-wrap items-center gap-3">
        <h1 className="text-title">{t("common.orderNumber", { id: String(order.id) })}</h1>
        <OrderStatusBadge status={order.status} />
      </div>
      <div className="grid grid-cols-1 items-start gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="space-y-5">
          <OrderStatusCard order={order} />
          {(await isLastHold(shopper.id, order)) && (
            <Notice tone="warning">{t("store.message.lastHold", { limit: MAX_RELEASED_HOLDS })}</Notice>
          )}
          <RefundNotices payments={payments} />
          <ClientMessages namespaces={["account", "orders", "payments"]}>
            {/* Whichever is the next step comes first. */}
            {order.shipTo && payment}
            <OrderDelivery
              order={order}
              accountAddress={shopper.address}
              saveAddress={shopper.blocked ? undefined : changeAddressAction.bind(null, order.id)}
            />
            {!order.shipTo && payment}
          </ClientMessages>
        </div>
        <div className="space-y-5">
          <OrderAmounts order={order} currency={currency} />
          <OrderTimeline steps={await stepsOf(order)} />
        </div>
      </div>
    </div>
  );
}
