import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { type FormListing, listingField, newListing } from "@/lib/sales/edit/form/sale-form";
import { GoodsPicker } from "./goods-picker";
import { ListingFields, type ListingSettings } from "./listing-fields";

export function ListingsSection({
  listings,
  ...shared
}: ListingSettings & { listings: FormListing[] }): ReactNode {
  const t = useTranslations("adminSales.form");
  return (
    <Card title={t("goods")}>
      <div className="flex flex-col gap-4">
        {listings.map((listing) => (
          <ListingFields key={listingField("listing", listing)} listing={listing} {...shared} />
        ))}
        {!shared.isDraft && <p className="text-muted text-sm">{t("publicHint")}</p>}
        <GoodsPicker
          currency={shared.currency}
          listedIds={listings.map(({ goodsId }) => goodsId)}
          onPick={(goods) => shared.onChange((before) => [...before, newListing(goods)])}
        />
      </div>
    </Card>
  );
}
