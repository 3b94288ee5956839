import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";

export function OrderBuyer({ order: { shopper, outside } }: { order: MerchantOrder }): ReactNode {
  const t = useTranslations("adminOrders");
  const facts = outside
    ? ([
        ["apiBuyerId", outside.buyerId],
        ["apiOrderId", outside.orderId],
      ] as const)
    : ([
        ["nickname", shopper?.nickname],
        ["email", shopper?.email],
      ] as const);
  const q = outside?.buyerId ?? shopper?.email;
  return (
    <Card
      title={t("buyer")}
      action={
        q && (
          <Link href={`/admin/orders?${new URLSearchParams({ q })}`} className="text-link text-sm">
            {t("theirOrders")}
          </Link>
        )
      }
    >
      <dl className="wrap-anywhere space-y-3 text-sm">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt className="text-muted">{t(`csv.${name}`)}</dt>
            <dd className="font-medium">{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
