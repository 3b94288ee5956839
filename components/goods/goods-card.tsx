import type { ReactNode } from "react";
import { ProductCard } from "@/components/product/product-card";
import { SalePrice } from "@/components/sale/sale-price";
import { Price } from "@/components/ui/price";
import { PhaseBadge } from "@/components/ui/status-badge";
import type { GoodsSummary } from "@/lib/catalog/browse";
import { listingsOfGoods } from "@/lib/sales/read/storefront";
import { phaseAt } from "@/lib/sales/sale";

export function GoodsCard({ goods, currency }: { goods: GoodsSummary; currency: string }): ReactNode {
  const now = Date.now();
  const [offer] = listingsOfGoods(goods.id, now);
  return (
    <ProductCard
      href={`/goods/${goods.id}`}
      image={goods.image}
      title={goods.name}
      subtitle={goods.title}
      headingLevel={2}
      badge={offer && <PhaseBadge phase={phaseAt(offer.sale, now)} />}
    >
      {offer ? (
        <SalePrice items={offer.listing.items} currency={currency} />
      ) : (
        <Price amountMinor={goods.priceMinor} currency={currency} className="font-bold tracking-tight" />
      )}
    </ProductCard>
  );
}
