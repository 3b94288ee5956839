import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { formatMoney } from "@/lib/base/money";
import type { Quote } from "@/lib/orders/pricing";
import { formatRate } from "@/lib/shop/delivery";

type Props = {
  goodsMinor: number;
  /** Or why there is none. */
  price: Quote | "needsCountry" | "notShipped";
  pickup: boolean;
  currency: string;
};

/** Goods, postage, total and the tax in it. */
export function Totals({ goodsMinor, price, pickup, currency }: Props): ReactNode {
  const t = useTranslations("orders.amounts");
  const locale = useLocale();
  const money = (amountMinor: number): string => formatMoney(amountMinor, currency, locale);
  const known = typeof price !== "string";
  return (
    <dl className="wrap-anywhere grid grid-cols-[1fr_auto] gap-y-2 text-sm tabular-nums [&>dd]:text-right">
      <dt className="text-muted">{t("goods")}</dt>
      <dd>{money(goodsMinor)}</dd>
      <dt className="text-muted">{t(pickup ? "pickup" : "postage")}</dt>
      <dd>{!known ? t(price) : price.postageMinor > 0 ? money(price.postageMinor) : t("free")}</dd>
      <dt className="mt-1 border-t pt-3 font-semibold text-base">{t("total")}</dt>
      <dd className="mt-1 border-t pt-3 font-bold text-base">{known ? money(price.totalMinor) : "–"}</dd>
      {known && price.taxRate > 0 && (
        <>
          <dt className="text-muted">{t("tax", { rate: formatRate(price.taxRate, locale) })}</dt>
          <dd className="text-muted">{money(price.taxMinor)}</dd>
        </>
      )}
    </dl>
  );
}
