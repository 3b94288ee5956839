"use client";

import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/components/me/me-provider";
import { PayTimer } from "@/components/orders/pay-timer";
import { Link } from "@/components/ui/link";
import type { ReservationSummary } from "@/lib/base/wire";
import { awaitsCheckout } from "@/lib/stock/reservation";

type Props = {
  saleId: number;
  /** Left out, those that the me route knows. */
  reservations?: ReservationSummary[];
  className?: string;
};

/** The way to checkout, for a shopper who holds something in this sale. */
export function OpenHolds({ saleId, reservations, className = "" }: Props): ReactNode {
  const t = useTranslations("store");
  const { me } = useMe();
  const open = (reservations ?? me?.orders ?? []).filter(awaitsCheckout);
  if (open.length === 0) return null;
  return (
    <Link
      href={`/checkout/${saleId}`}
      className={`flex flex-wrap items-center gap-x-3 rounded-control border bg-surface px-3.5 py-3 text-sm ${className}`}
    >
      <span className="flex grow basis-40 flex-wrap gap-x-3 text-muted">
        <span className="font-semibold text-ink">
          {t("held", { count: open.reduce((units, { quantity }) => units + quantity, 0) })}
        </span>
        <PayTimer payBy={Math.min(...open.map(({ payBy }) => Number(payBy)))} />
      </span>
      <span className="flex items-center gap-1 font-semibold text-brand">
        <span>{t("button.checkOut")}</span>
        <ChevronRight className="size-4" />
      </span>
    </Link>
  );
}
