import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OrderItem } from "@/components/orders/order-item";
import { Card } from "@/components/ui/card";
import { Price } from "@/components/ui/price";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";

/** A deduction has no postage, and its item may have no page in the shop. */
export function DeductionSummary({ order, currency }: { order: MerchantOrder; currency: string }): ReactNode {
  return (
    <Card title={useTranslations("orders.amounts")("title")}>
      <div className="relative flex items-center justify-between gap-4">
        <OrderItem order={order} href={`/admin/sales/${order.saleId}`} />
        <Price amountMinor={order.totalMinor} currency={currency} className="font-bold" />
      </div>
    </Card>
  );
}
