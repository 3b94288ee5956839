import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Editor } from "@/app/[locale]/admin/sales/editor";
import { requireSale, type SaleProps, titled } from "@/app/[locale]/admin/sales/sale-page";
import { PageHeader } from "@/components/admin/page-header";
import { toSaleForm } from "@/lib/sales/edit/form/opened-form";
import { goodsOfListings } from "@/lib/sales/read/listable-goods";
import { readRules } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";

export const generateMetadata = titled("edit");

export default async function EditSalePage(props: SaleProps): Promise<ReactNode> {
  const sale = await requireSale(props, "/edit");
  const t = await getTranslations("adminSales.title");
  const [rules, catalog, units] = await Promise.all([
    readRules(sale.id),
    goodsOfListings(sale.listings),
    settings({ fresh: true }),
  ]);
  return (
    <>
      <PageHeader title={t("edit")} back={{ href: `/admin/sales/${sale.id}`, label: sale.name }} />
      <Editor form={toSaleForm(sale, rules, catalog, units)} isDraft={sale.status === "draft"} />
    </>
  );
}
