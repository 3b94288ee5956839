import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/components/me/me-provider";
import { useLiveSale } from "@/components/sale/live-sale";
import { Price } from "@/components/ui/price";
import type { MeAnswer } from "@/lib/base/wire";

type Props = {
  goodsMinor: number;
  /** The shopper has open holds in the sale, with which this purchase would share one postage. */
  joinsOthers: boolean;
};

function postageIn(zone: MeAnswer["postage"], goodsMinor: number): number | null {
  if (!zone || zone.priceMinor === null) return null;
  return goodsMinor >= (zone.freeFromMinor ?? Number.POSITIVE_INFINITY) ? 0 : zone.priceMinor;
}

/** What a purchase would cost, with its postage where that is known. */
export function BuyTotal({ goodsMinor, joinsOthers }: Props): ReactNode {
  const t = useTranslations("store");
  const sale = useLiveSale();
  const zone = useMe().me?.postage;
  const alone = sale.postageMode === "flat" ? sale.postageMinor : postageIn(zone, goodsMinor);
  const postageMinor = joinsOthers && alone !== 0 ? null : alone;
  return (
    <p className="flex flex-col text-muted text-xs">
      <span>
        {t(postageMinor === null ? "totalBeforePostage" : postageMinor > 0 ? "totalWithPostage" : "total")}
      </span>
      <Price
        amountMinor={goodsMinor + (postageMinor ?? 0)}
        currency={sale.currency}
        className="font-bold text-ink text-lg"
      />
    </p>
  );
}
