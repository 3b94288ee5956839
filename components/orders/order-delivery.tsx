import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Address } from "@/lib/base/address";
import type { MyOrder } from "@/lib/orders/my-orders";
import { isLive } from "@/lib/orders/order";
import { PostalAddress } from "./postal-address";

type Props = { order: MyOrder; accountAddress: Address | null };

/** Until an address is copied onto a live order, the account's stands in. */
export function OrderDelivery({ order, accountAddress }: Props): ReactNode {
  const t = useTranslations("orders.delivery");
  if (!order.shipTo && !isLive(order.status)) return null;
  const address = order.shipTo ?? accountAddress;
  const tracking = (["carrier", "trackingNumber"] as const).filter((field) => order[field]);
  return (
    <Card title={t("title")}>
      {address ? (
        <PostalAddress address={address} />
      ) : (
        <p className="text-muted text-sm">
          {t("noAddress")}{" "}
          <Link href="/account" className="text-link">
            {t("addAddress")}
          </Link>
        </p>
      )}
      {tracking.length > 0 && (
        <dl className="mt-4 flex flex-wrap gap-x-10 gap-y-3 border-t pt-4 text-sm">
          {tracking.map((field) => (
            <div key={field} className="min-w-0">
              <dt className="text-muted">{t(field)}</dt>
              <dd className="select-all font-semibold">{order[field]}</dd>
            </div>
          ))}
        </dl>
      )}
    </Card>
  );
}
