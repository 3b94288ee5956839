import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Price } from "@/components/ui/price";
import { formatMoney } from "@/lib/base/money";
import type { Order } from "@/lib/orders/order";
import { formatRate } from "@/lib/shop/delivery";
import { lineName } from "./wording";

export function OrderLines({ order, currency }: { order: Order; currency: string }): ReactNode {
  const t = useTranslations("adminOrders.lines");
  const locale = useLocale();
  const { lines, postageMinor, totalMinor, taxMinor, taxRate, refundedMinor } = order;
  const sum = (label: string, amountMinor: number, className = "text-muted", sign = ""): ReactNode => (
    <div className={`flex justify-between gap-4 ${className}`}>
      <dt>{label}</dt>
      <dd className="whitespace-nowrap">
        {sign && <span>{sign}</span>}
        <Price amountMinor={amountMinor} currency={currency} />
      </dd>
    </div>
  );
  return (
    <Card title={t("title")}>
      <ul className="space-y-3 text-sm">
        {lines.map((line) => (
          <li key={line.id} className="flex justify-between gap-4">
            <div className="wrap-anywhere min-w-0">
              <p className="font-semibold">{lineName(line)}</p>
              <p translate="no" className="text-muted">
                {[`${line.quantity} × ${formatMoney(line.unitPriceMinor, currency, locale)}`, line.sku]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
              {line.refundedQuantity > 0 && (
                <p className="font-medium">{t("unitsRefunded", { count: line.refundedQuantity })}</p>
              )}
            </div>
            <Price amountMinor={line.unitPriceMinor * line.quantity} currency={currency} />
          </li>
        ))}
      </ul>
      <dl className="mt-4 space-y-1.5 border-t pt-4 text-sm">
        {sum(t("postage"), postageMinor)}
        {sum(t("total"), totalMinor, "font-bold text-base")}
        {taxRate > 0 && sum(t("tax", { rate: formatRate(taxRate, locale) }), taxMinor)}
        {refundedMinor > 0 && sum(t("refunded"), refundedMinor, "text-muted", "−")}
        {refundedMinor > 0 && sum(t("kept"), totalMinor - refundedMinor, "font-semibold")}
      </dl>
    </Card>
  );
}
