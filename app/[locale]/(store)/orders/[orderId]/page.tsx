import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { findOr404, type RouteProps } from "@/app/[locale]/(store)/route-input";
import { requireShopper } from "@/app/session";
import { EndedHold } from "@/components/orders/ended-hold";
import { OrderAmounts } from "@/components/orders/order-amounts";
import { OrderDelivery } from "@/components/orders/order-delivery";
import { OrderStatusCard } from "@/components/orders/order-status";
import { OrderTimeline } from "@/components/orders/order-timeline";
import { StandingBadge } from "@/components/orders/standing-badge";
import { RefundNotices } from "@/components/payments/refund-notices";
import { BackLink } from "@/components/ui/back-link";
import { ClientMessages } from "@/components/ui/client-messages";
import { Notice } from "@/components/ui/notice";
import { take } from "@/lib/accounts/throttle";
import { hasLastHold, listMyHolds } from "@/lib/orders/my-holds";
import { findMyOrder, stepsOf } from "@/lib/orders/my-orders";
import { pollSoon } from "@/lib/payments/attempts/follow-attempts";
import { paymentsOf } from "@/lib/payments/read-payments";
import { logTrouble } from "@/lib/platform/log";
import { settings } from "@/lib/shop/settings";
import { isReleased, MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { findOwnReservations } from "@/lib/stock/reservation-store";
import { changeAddressAction } from "./actions";
import { LateMoney, Payment } from "./payment";

export async function generateMetadata({ params }: RouteProps<"orderId">): Promise<Metadata> {
  const id = await findOr404((await params).orderId, String);
  return { title: (await getTranslations("common"))("orderNumber", { id }) };
}

/** Links and mails may name a reservation, which leads to wherever it is now. */
async function followReservation(userId: number, id: number, locale: string): Promise<ReactNode> {
  const [hold] = await listMyHolds(userId, { id });
  if (hold?.end) return <EndedHold saleId={hold.saleId} hold={hold} />;
  if (hold) redirect(`/${locale}/checkout/${hold.saleId}`);
  const [reservation] = await findOwnReservations(userId, [id]);
  return reservation?.orderId ? redirect(`/${locale}/orders/${reservation.orderId}`) : notFound();
}

/** Throttled, because each poll comes out of the shop's one budget at the provider. */
async function noteReturn(userId: number, orderId: number): Promise<void> {
  try {
    if (!(await take([["paymentReturns", String(userId)]]))) await pollSoon(orderId);
  } catch (error) {
    logTrouble("A return from a payment provider could not be followed up", error);
  }
}

type Props = RouteProps<"orderId"> & { searchParams: Promise<{ from?: string | string[] }> };

export default async function OrderPage({ params, searchParams }: Props): Promise<ReactNode> {
  const t = await getTranslations();
  const locale = await getLocale();
  const { orderId } = await params;
  const fromProvider = (await searchParams).from !== undefined;
  const shopper = await requireShopper(locale, `/${locale}/orders/${orderId}`);
  const id = await findOr404(orderId, (parsed) => parsed);
  const order = await findMyOrder(shopper.id, id);
  if (!order) return followReservation(shopper.id, id, locale);

  const unpaid = order.status === "unpaid";
  const [payments, steps, { currency }, isLast] = await Promise.all([
    paymentsOf(id),
    stepsOf(id),
    settings(),
    unpaid && hasLastHold(shopper.id, order.lines),
  ]);
  const returned = fromProvider && payments.length === 0;
  if (returned) await noteReturn(shopper.id, id);
  const payment = unpaid && <Payment order={order} returned={returned} blocked={shopper.blocked} />;
  const needsAddress = !order.address && order.pickupPlace === null;
  return (
    <div className="mx-auto max-w-5xl">
      <BackLink href="/orders">{t("orders.title")}</BackLink>
      <div className="mb-6 flex flex-wrap items-center gap-3">
        <h1 className="text-title">{t("common.orderNumber", { id: String(id) })}</h1>
        <StandingBadge order={order} />
      </div>
      <div className="grid grid-cols-1 items-start gap-5 md:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="space-y-5">
          <OrderStatusCard order={order} />
          {isLast && (
            <Notice tone="warning">{t("store.message.lastHold", { limit: MAX_RELEASED_HOLDS })}</Notice>
          )}
          {isReleased(order.status) && payments.length === 0 && (
            <LateMoney order={order} returned={returned} />
          )}
          <RefundNotices payments={payments} />
          <ClientMessages namespaces={["account", "orders", "payments"]}>
            {/* Whichever is the next step comes first. */}
            {!needsAddress && payment}
            <OrderDelivery
              order={order}
              accountAddress={shopper.address}
              currency={currency}
              saveAddress={shopper.blocked ? undefined : changeAddressAction.bind(null, id)}
            />
            {needsAddress && payment}
          </ClientMessages>
        </div>
        <div className="space-y-5">
          <OrderAmounts order={order} currency={currency} />
          <OrderTimeline order={order} steps={steps} currency={currency} />
        </div>
      </div>
    </div>
  );
}
