import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Price } from "@/components/ui/price";
import type { MyOrder } from "@/lib/orders/my-orders";
import { goodsMinor } from "@/lib/orders/pricing";
import { OrderItem } from "./order-item";
import { Totals } from "./totals";

export function OrderAmounts({ order, currency }: { order: MyOrder; currency: string }): ReactNode {
  const t = useTranslations("orders.amounts");
  return (
    <Card title={t("title")}>
      <div className="mb-5 space-y-4">
        {order.lines.map((line) => (
          <div key={line.id} className="relative flex flex-wrap items-center justify-between gap-3">
            <OrderItem line={line} href={`/sales/${order.saleId}/${line.listingId}`}>
              {line.refundedQuantity > 0 && (
                <p className="text-sm text-warning">{t("takenBack", { count: line.refundedQuantity })}</p>
              )}
            </OrderItem>
            <Price amountMinor={goodsMinor([line])} currency={currency} className="ml-auto text-sm" />
          </div>
        ))}
      </div>
      <Totals
        goodsMinor={goodsMinor(order.lines)}
        price={order}
        pickup={order.pickupPlace !== null}
        currency={currency}
      />
    </Card>
  );
}
