import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ProductCard } from "@/components/product/product-card";
import { Badge } from "@/components/ui/badge";
import type { Listing } from "@/lib/sales/sale";
import { LivePrice } from "./live-price";
import { StockBar } from "./stock-bar";

type Props = { salePath: string; listing: Listing; headingLevel: 2 | 4 };

export async function ListingCard({ salePath, listing, headingLevel }: Props): Promise<ReactNode> {
  const t = await getTranslations("store");
  const { image = "", title = "", subtitle = "" } = listing.items[0] ?? {};
  return (
    <ProductCard
      href={`${salePath}/${listing.id}`}
      badge={<Badge>{t("limitShort", { count: listing.limitPerBuyer })}</Badge>}
      {...{ image, title, subtitle, headingLevel }}
    >
      <LivePrice
        items={listing.items.map(({ itemId, priceMinor, listPriceMinor }) => ({
          itemId,
          priceMinor,
          listPriceMinor,
        }))}
      />
      <StockBar itemIds={listing.items.map((item) => item.itemId)} className="text-xs @xl:text-sm" />
    </ProductCard>
  );
}
