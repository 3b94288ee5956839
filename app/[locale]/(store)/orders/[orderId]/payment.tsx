import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { OrderWatcher } from "@/components/orders/order-watcher";
import { PayCard } from "@/components/payments/pay-card";
import { transferTimeOf } from "@/components/sale/exact-duration";
import { Notice } from "@/components/ui/notice";
import type { MyOrder } from "@/lib/orders/my-orders";
import { toWireOrder } from "@/lib/orders/order";
import { paymentProgress } from "@/lib/payments/attempts/attempt-store";
import { shopMethods } from "@/lib/payments/methods";
import { isOwnMethod, methodsFor } from "@/lib/payments/payment";
import { saleDb } from "@/lib/platform/mysql/db";
import { toSale } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";

type Props = {
  order: MyOrder;
  /** The shopper is back from a provider, and no money has been recorded. */
  returned: boolean;
};

/** For an unpaid order. */
export async function Payment({
  order,
  returned,
  blocked,
}: Props & { blocked: boolean }): Promise<ReactNode> {
  const [shop, progress, sale] = await Promise.all([
    settings(),
    paymentProgress(order),
    saleDb()
      .sale.findUniqueOrThrow({ where: { id: order.saleId } })
      .then(toSale),
  ]);
  const hasDestination = order.address !== null || order.pickupPlace !== null;
  const processing = progress?.state === "processing" ? "processing" : undefined;
  const atProvider = order.method === null || !isOwnMethod(order.method);
  return (
    <PayCard
      order={toWireOrder(order, shop.currency)}
      methods={methodsFor(order.totalMinor, shopMethods(shop))}
      transferTime={transferTimeOf(sale, await getLocale())}
      instructions={shop.paymentInstructions.trim()}
      progress={progress}
      obstacle={blocked ? "blocked" : hasDestination ? processing : "needsAddress"}
      confirming={returned && atProvider && (progress?.state ?? "open") === "open"}
    />
  );
}

/** For a released order that no money has reached: what becomes of any that is still on its way. */
export async function LateMoney({ order, returned }: Props): Promise<ReactNode> {
  const t = await getTranslations("payments.late");
  const { id, status, payBy, method } = order;
  const progress = await paymentProgress(order);
  if (progress?.state === "processing" || (returned && progress?.state !== "failed"))
    return (
      <Notice>
        {t("provider")}
        <OrderWatcher orderId={id} shown={{ status, payBy }} />
      </Notice>
    );
  return method === "manual" && <Notice>{t("transfer")}</Notice>;
}
