import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { DateTime } from "@/components/ui/date-time";
import type { MyHold } from "@/lib/orders/my-holds";
import { OrderItem } from "./order-item";
import { PayTimer } from "./pay-timer";
import { UnpaidBadge } from "./unpaid-badge";

/** The open holds of one sale, which make one checkout. */
export function OpenHoldsRow({ saleId, holds }: { saleId: number; holds: MyHold[] }): ReactNode {
  const t = useTranslations("orders.holds");
  const payBy = Math.min(...holds.map(({ until }) => until));
  return (
    <li className="rounded-card border bg-surface shadow-card">
      <div className="flex flex-wrap items-center justify-between gap-3 border-b px-4 py-3 text-sm text-warning sm:px-5">
        <UnpaidBadge label={t("open")} payBy={payBy} />
        <PayTimer payBy={payBy} />
      </div>
      <div className="flex justify-between gap-4 p-4 max-sm:flex-col sm:items-end sm:px-5">
        <div className="min-w-0 space-y-3">
          {holds.map((hold) => (
            <OrderItem key={hold.id} line={hold} />
          ))}
        </div>
        <ButtonLink href={`/checkout/${saleId}`} className="shrink-0">
          {t("checkOut")}
        </ButtonLink>
      </div>
    </li>
  );
}

export function EndedHoldRow({ hold }: { hold: MyHold }): ReactNode {
  const t = useTranslations("orders.holds");
  return (
    <li className="relative rounded-card border bg-surface p-4 sm:px-5">
      <OrderItem line={hold} href={`/orders/${hold.id}`}>
        <p className="flex flex-wrap gap-x-3 text-muted text-sm">
          <span className="text-ink">{t(`${hold.end ?? "expired"}.short`)}</span>
          <DateTime value={hold.until} />
        </p>
      </OrderItem>
    </li>
  );
}
