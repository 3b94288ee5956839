import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { duplicateSaleAction } from "@/app/[locale]/admin/sales/actions";
import { requireSale, type SaleProps, titled } from "@/app/[locale]/admin/sales/sale-page";
import { PageHeader } from "@/components/admin/page-header";
import { DuplicateForm } from "@/components/admin/sales/duplicate-form";
import { itemName } from "@/components/admin/sales/item-name";
import { toWallTime } from "@/lib/base/zoned-time";
import { nextSlot } from "@/lib/sales/edit/form/sale-form";
import { readPlannedTimes } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";

export const generateMetadata = titled("duplicate");

export default async function DuplicateSalePage(props: SaleProps): Promise<ReactNode> {
  const sale = await requireSale(props, "/duplicate");
  const t = await getTranslations("adminSales");
  const { timeZone } = await settings({ fresh: true });
  const { startTime, endTime } = await readPlannedTimes(sale);
  const own = { start: toWallTime(startTime, timeZone), end: toWallTime(endTime, timeZone) };
  const names = sale.listings.flatMap(({ items }) => items.map((item) => [item.variantId, itemName(item)]));
  return (
    <>
      <PageHeader title={t("title.duplicate")} back={{ href: `/admin/sales/${sale.id}`, label: sale.name }}>
        {t("duplicate.intro", { mode: sale.mode })}
      </PageHeader>
      <DuplicateForm
        saleId={sale.id}
        timeZone={timeZone}
        first={nextSlot(own, toWallTime(Date.now(), timeZone))}
        variantNames={Object.fromEntries(names)}
        duplicate={duplicateSaleAction}
      />
    </>
  );
}
