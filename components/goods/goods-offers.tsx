import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SalePrice } from "@/components/sale/sale-price";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PhaseBadge } from "@/components/ui/status-badge";
import { listingsOfGoods } from "@/lib/sales/read/storefront";
import { phaseAt } from "@/lib/sales/sale";

const OFFERS_SHOWN = 5;

/** The sales in which these goods can be bought, now or soon. */
export function GoodsOffers({ goodsId, currency }: { goodsId: number; currency: string }): ReactNode {
  const t = useTranslations("store.goods");
  const now = Date.now();
  const offers = listingsOfGoods(goodsId, now).slice(0, OFFERS_SHOWN);
  if (offers.length === 0) {
    return (
      <Notice role="none" tone="neutral">
        {t("notOnSale")}
      </Notice>
    );
  }
  return offers.map(({ sale, listing }) => (
    <Link
      key={listing.id}
      href={`/sales/${sale.id}/${listing.id}`}
      className="flex items-center justify-between gap-4 rounded-card border border-brand/40 bg-surface p-4 text-2xl shadow-card transition-shadow hover:shadow-raised"
    >
      <div className="min-w-0 space-y-2">
        <p className="flex items-center gap-2 font-semibold text-sm">
          <PhaseBadge phase={phaseAt(sale, now)} />
          <span className="line-clamp-2 break-keep wrap-anywhere">{sale.name}</span>
        </p>
        <SalePrice items={listing.items} currency={currency} />
      </div>
      <span className="flex shrink-0 items-center font-semibold text-brand text-sm">
        {t("toSale")}
        <ChevronRight className="size-4" />
      </span>
    </Link>
  ));
}
