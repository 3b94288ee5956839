import { Trash2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { memo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Picture } from "@/components/ui/picture";
import { formatMoney } from "@/lib/base/money";
import {
  type FormItem,
  type FormListing,
  type FormProblems,
  itemField,
  listingField,
  withPrice,
} from "@/lib/sales/edit/form/sale-form";
import { Checkbox } from "./checkbox";
import { itemName } from "./item-name";
import { useProblemText } from "./use-send";

type Shared = { currency: string; isDraft: boolean; problems: FormProblems };

export type ListingSettings = Shared & {
  onChange: (change: (listings: FormListing[]) => FormListing[]) => void;
};

type ItemProps = Shared & {
  item: FormItem;
  onChange: (change: Partial<FormItem>) => void;
  onPrice: (price: string) => void;
};

function ItemFields({ item, currency, isDraft, problems, onChange, onPrice }: ItemProps): ReactNode {
  const t = useTranslations("adminSales.form");
  const locale = useLocale();
  const textOf = useProblemText();
  const { listPriceMinor, free, hasBuyers } = item.shown;
  const stockIsFixed = !isDraft && item.itemId !== undefined;
  const knowsFree = item.variantId !== null && !stockIsFixed;
  return (
    <>
      <Input
        label={t("price", { currency })}
        hint={t("listPrice", { price: formatMoney(listPriceMinor, currency, locale) })}
        inputMode="decimal"
        disabled={hasBuyers}
        value={item.price}
        error={textOf(problems[itemField("price", item)])}
        onChange={(event) => onPrice(event.target.value)}
      />
      <Input
        label={t("stock")}
        hint={knowsFree && (free === null ? t("unlimited") : t("free", { count: free }))}
        inputMode="numeric"
        disabled={stockIsFixed}
        value={item.stock}
        error={textOf(problems[itemField("stock", item)])}
        onChange={(event) => onChange({ stock: event.target.value })}
      />
    </>
  );
}

/** Memoised, because a sale can have a thousand. */
export const ListingFields = memo(function ListingFields({
  listing,
  onChange,
  ...shared
}: ListingSettings & { listing: FormListing }): ReactNode {
  const t = useTranslations("adminSales.form");
  const textOf = useProblemText();
  const { items, shown } = listing;
  const error = textOf(shared.problems[listingField("listing", listing)]);
  const change = (changed: Partial<FormListing>): void =>
    onChange((all) => all.map((one) => (one === listing ? { ...one, ...changed } : one)));
  const changeItem = (item: FormItem, changed: Partial<FormItem>): void =>
    change({ items: items.map((one) => (one === item ? { ...one, ...changed } : one)) });
  const fieldsOf = (item: FormItem): ReactNode => (
    <ItemFields
      item={item}
      onPrice={(price) => change({ items: withPrice(items, item, price) })}
      {...shared}
      onChange={(changed) => changeItem(item, changed)}
    />
  );
  const lone = items.length === 1 ? items[0] : undefined;
  const grid = "grid grid-cols-2 items-start gap-3 p-4 sm:grid-cols-3";
  return (
    <fieldset aria-label={shown.title} className="min-w-0 divide-y rounded-xl border">
      <div className="flex items-center gap-3 rounded-t-xl bg-canvas py-2.5 pr-2 pl-4">
        <Picture src={shown.image} className="size-10 rounded-lg" />
        <h3 className="min-w-0 flex-1 font-semibold">
          {lone ? itemName({ ...shown, ...lone.shown }) : shown.title}
        </h3>
        {!items.some((item) => item.shown.hasBuyers) && (
          <Button
            variant="ghost"
            aria-label={t("remove", { name: shown.title })}
            onClick={() => onChange((all) => all.filter((one) => one !== listing))}
          >
            <Trash2 />
          </Button>
        )}
      </div>
      {!lone &&
        items.map((item) => (
          <fieldset key={itemField("price", item)} aria-label={item.shown.label} className={grid}>
            <div className={`max-sm:col-span-2 ${item.included ? "sm:mt-9" : ""}`}>
              <Checkbox
                label={item.shown.label || shown.title}
                checked={item.included}
                disabled={item.shown.hasBuyers}
                onChange={(included) => changeItem(item, { included })}
              />
            </div>
            {item.included && fieldsOf(item)}
          </fieldset>
        ))}
      <div className={grid}>
        {lone && fieldsOf(lone)}
        <Input
          label={t("limit")}
          hint={!lone && t("limitHint")}
          inputMode="numeric"
          value={listing.limit}
          error={textOf(shared.problems[listingField("limit", listing)])}
          onChange={(event) => change({ limit: event.target.value })}
        />
        {error && (
          <Notice tone="danger" className="col-span-full">
            {error}
          </Notice>
        )}
      </div>
    </fieldset>
  );
});
