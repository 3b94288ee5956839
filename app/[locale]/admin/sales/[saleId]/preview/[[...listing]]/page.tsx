import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { findOr404 } from "@/app/[locale]/(store)/route-input";
import { requireSale, type SaleProps, titled } from "@/app/[locale]/admin/sales/sale-page";
import { MeProvider } from "@/components/me/me-provider";
import { ListingView } from "@/components/storefront/listing-view";
import { SaleView } from "@/components/storefront/sale-view";
import { BackLink } from "@/components/ui/back-link";
import { Notice } from "@/components/ui/notice";
import { parsePage } from "@/lib/base/paging";
import { isPublic } from "@/lib/sales/sale";

export const generateMetadata = titled("preview");

export default async function PreviewPage(
  props: SaleProps & { params: Promise<{ listing?: string[] }> },
): Promise<ReactNode> {
  const sale = await requireSale(props, "/preview");
  const t = await getTranslations("adminSales.preview");
  const { listing: rest }: { listing?: string[] } = await props.params;
  const listing =
    rest && (await findOr404(rest.join("/"), (id) => sale.listings.find((one) => one.id === id)));
  const home = `/admin/sales/${sale.id}`;
  return (
    <MeProvider>
      <BackLink href={listing ? `${home}/preview` : home}>{sale.name}</BackLink>
      <Notice className="mb-6">{t(isPublic(sale) ? "public" : "hidden")}</Notice>
      <div className="max-md:has-data-buy-bar:pb-36">
        {listing ? (
          <ListingView sale={sale} listing={listing} />
        ) : (
          <SaleView sale={sale} page={parsePage((await props.searchParams).page)} path={`${home}/preview`} />
        )}
      </div>
    </MeProvider>
  );
}
