import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";
import { addressLines } from "./wording";

export function OrderDestination({ order }: { order: MerchantOrder }): ReactNode {
  const t = useTranslations("adminOrders");
  const locale = useLocale();
  const { shipTo, pickupPlace } = order;
  const place = pickupPlace ?? (shipTo && addressLines(shipTo, locale).join("\n"));
  if (!place) return null;
  return (
    <Card title={t(pickupPlace === null ? "address" : "badge.pickup")}>
      <p translate="no" className="wrap-anywhere whitespace-pre-line text-sm leading-6">
        {place}
      </p>
      {order.trackingNumber && (
        <dl className="wrap-anywhere mt-4 flex flex-wrap gap-x-10 gap-y-3 border-t pt-4 text-sm">
          {(["carrier", "trackingNumber"] as const).map((field) => (
            <div key={field} className="min-w-0">
              <dt className="text-muted">{t(`csv.${field}`)}</dt>
              <dd translate="no" className="select-all font-semibold">
                {order[field]}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Card>
  );
}
