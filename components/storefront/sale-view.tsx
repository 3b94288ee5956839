import { PackageOpen } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { OpenHolds } from "@/components/buy/open-holds";
import { ProductGrid } from "@/components/product/product-card";
import { ListingCard } from "@/components/sale/listing-card";
import { SaleBanner } from "@/components/sale/sale-banner";
import { SaleScope } from "@/components/sale/sale-scope";
import { SaleTerms } from "@/components/sale/sale-terms";
import { ClientMessages } from "@/components/ui/client-messages";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager } from "@/components/ui/pager";
import { readPage } from "@/lib/base/paging";
import type { ListedSale } from "@/lib/sales/sale";
import { ListingView } from "./listing-view";

const LISTINGS_PER_PAGE = 24;

type Props = {
  sale: ListedSale;
  page?: number;
  /** Where this view is shown, if not on the sale's public page. Its listings are linked below that path. */
  path?: string;
};

/** A sale as shoppers see it, also before it is published. A lone listing is bought right here. */
export async function SaleView({
  sale,
  page: asked = 1,
  path = `/sales/${sale.id}`,
}: Props): Promise<ReactNode> {
  const [first, second] = sale.listings;
  if (first && !second) return <ListingView sale={sale} listing={first} />;
  const t = await getTranslations("store.sale");
  const { rows, page, hasNext } = await readPage(asked, LISTINGS_PER_PAGE, ({ skip, take }) =>
    sale.listings.slice(skip, skip + take),
  );
  return (
    <ClientMessages namespaces={["store"]}>
      <SaleScope sale={sale} shown={rows}>
        <SaleBanner shape="wide">
          <h1 className="text-display">{sale.name}</h1>
        </SaleBanner>
        <SaleTerms sale={sale} className="my-5 flex-wrap" />
        <OpenHolds saleId={sale.id} className="mb-5" />
        {rows.length === 0 && <EmptyState icon={PackageOpen} title={t("empty")} />}
        <ProductGrid>
          {rows.map((listing) => (
            <ListingCard key={listing.id} salePath={path} listing={listing} headingLevel={2} />
          ))}
        </ProductGrid>
        <Pager path={path} page={page} hasNext={hasNext} />
      </SaleScope>
    </ClientMessages>
  );
}
