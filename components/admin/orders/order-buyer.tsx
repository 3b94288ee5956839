import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";

export function OrderBuyer({ order: { shopper } }: { order: MerchantOrder }): ReactNode {
  const t = useTranslations("adminOrders");
  if (!shopper) return null;
  const { id, nickname, email, phone } = shopper;
  const facts = [
    ["nickname", nickname],
    ["email", email],
    ["accountPhone", phone],
    ["accountId", !email && !phone && id],
  ] as const;
  return (
    <Card
      title={t("buyer")}
      action={
        <Link
          href={`/admin/orders?${new URLSearchParams({ q: shopper.name })}`}
          className="text-link text-sm"
        >
          {t("theirOrders")}
        </Link>
      }
    >
      <dl className="wrap-anywhere space-y-3 text-sm">
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt className="text-muted">{t(`csv.${name}`)}</dt>
                <dd className="font-medium">{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Card>
  );
}
