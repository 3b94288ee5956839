import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Price } from "@/components/ui/price";
import type { MyOrder } from "@/lib/orders/my-orders";
import { OrderItem } from "./order-item";

export function OrderAmounts({ order, currency }: { order: MyOrder; currency: string }): ReactNode {
  const t = useTranslations("orders.amounts");
  const price = (amountMinor: number): ReactNode => <Price amountMinor={amountMinor} currency={currency} />;
  return (
    <Card title={t("title")}>
      <div className="relative">
        <OrderItem order={order} href={`/sales/${order.saleId}/${order.listingId}`} />
      </div>
      <dl className="mt-5 grid grid-cols-[1fr_auto] gap-y-2 text-sm [&>dd]:text-right">
        <dt className="text-muted">
          {price(order.unitPriceMinor)} × {order.quantity}
        </dt>
        <dd>{price(order.unitPriceMinor * order.quantity)}</dd>
        <dt className="text-muted">{t("postage")}</dt>
        <dd>{order.postageMinor > 0 ? price(order.postageMinor) : t("free")}</dd>
        <dt className="mt-2 border-t pt-4 font-semibold text-base">{t("total")}</dt>
        <dd className="mt-2 border-t pt-4 font-bold text-base">{price(order.totalMinor)}</dd>
      </dl>
    </Card>
  );
}
