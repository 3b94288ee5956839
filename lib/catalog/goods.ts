export const UNLIMITED_STOCK = -1;
export const MAX_VARIANTS = 100;
export const MAX_LENGTHS = { name: 200, title: 500, detail: 10_000, label: 100, sku: 100 };

/** `stock` is the total there ever was. A variant that is not yet saved has no id. */
export type VariantTerms = { id?: number; label: string; sku: string; stock: number };

/** What a merchant sets on goods. */
export type GoodsTerms = {
  name: string;
  title: string;
  image: string;
  detail: string;
  priceMinor: number;
  variants: VariantTerms[];
};

export type Variant = Required<VariantTerms>;

export type Goods = Omit<GoodsTerms, "variants"> & { id: number; archived: boolean; variants: Variant[] };

const FIELDS = ["name", "title", "image", "detail", "priceMinor"] as const;

export function totalStock(variants: VariantTerms[]): number {
  if (variants.some(({ stock }) => stock === UNLIMITED_STOCK)) return UNLIMITED_STOCK;
  return variants.reduce((total, { stock }) => total + stock, 0);
}

/** The first variant that `terms` would leave with fewer units than sales have claimed of it. */
export function shortVariant(
  current: Goods,
  terms: GoodsTerms,
  claimed: Map<number, number>,
): Variant | undefined {
  return current.variants.find(({ id, stock }) => {
    const wanted = terms.variants.find((variant) => variant.id === id)?.stock ?? 0;
    return wanted !== UNLIMITED_STOCK && wanted !== stock && wanted < (claimed.get(id) ?? 0);
  });
}

/** What an edit changes, as the log names it. */
export function changesOf(current: Goods, terms: GoodsTerms): string[] {
  const outline = ({ variants }: GoodsTerms): string =>
    JSON.stringify(variants.map(({ id, label, sku }) => [id, label, sku]));
  const restocked = terms.variants.some(({ id, stock }) =>
    current.variants.some((variant) => variant.id === id && variant.stock !== stock),
  );
  return [
    ...FIELDS.filter((field) => current[field] !== terms[field]),
    ...(outline(current) === outline(terms) ? [] : ["variants"]),
    ...(restocked ? ["stock"] : []),
  ];
}
