import type { Item, ListedSale } from "@/lib/sales/sale";
import { itemsOf } from "@/lib/sales/sale";

// A purchase reads nothing of the catalogue, so each item holds a copy of what its goods say.

export type CopiedGoods = {
  name: string;
  title: string;
  image: string;
  priceMinor: number;
  variants: { id?: number; label: string }[];
};

export type GoodsCopy = Pick<Item, "title" | "subtitle" | "label" | "image" | "listPriceMinor">;

/** From its start, a sale keeps the words and the regular price that its shoppers bought by. */
export function followsGoods(sale: ListedSale, now: number): boolean {
  return sale.status === "draft" || (now < sale.startTime && !itemsOf(sale).some((item) => item.hasBuyers));
}

/** Undefined for a variant that the goods no longer have. */
export function copyOf(goods: CopiedGoods, variantId: number | null): GoodsCopy | undefined {
  const variant = goods.variants.find(({ id }) => id === variantId);
  const { name: title, title: subtitle, image, priceMinor: listPriceMinor } = goods;
  return variant && { title, subtitle, image, listPriceMinor, label: variant.label };
}

/** The items as the goods are now, without the variants that were removed. */
export function withGoods(items: Item[], goods: CopiedGoods): Item[] {
  return items.flatMap((item) => {
    const copy = copyOf(goods, item.variantId);
    return copy ? { ...item, ...copy } : [];
  });
}
