import { changesOf, type GoodsTerms, shortVariant, type Variant } from "@/lib/catalog/goods";
import { goodsVersion, readGoods, writeGoods } from "@/lib/catalog/goods-store";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { claimedUnits } from "@/lib/sales/catalog-claims";
import { withCatalogLock } from "@/lib/sales/catalog-lock";
import { settings } from "@/lib/shop/settings";
import { recordShopEvent } from "@/lib/shop/shop-log";

type Request = {
  /** The goods to edit, and their version when the form was opened. */
  edits?: { id: number; version: string };
  terms: GoodsTerms;
  /** What the price was typed in. */
  currency: string;
  actor: string;
};

export type GoodsResult =
  | { id: number }
  | { refused: "editedMeanwhile" | "currencyChanged" }
  | { refused: "claimed"; variant: Variant; units: number };

/** Under the catalogue's lock, so that no sale lists units meanwhile. */
export function saveGoods({ edits, terms, currency, actor }: Request): Promise<GoodsResult> {
  return withCatalogLock(async (): Promise<GoodsResult> => {
    if ((await settings({ fresh: true })).currency !== currency) return { refused: "currencyChanged" };
    const current = edits && (await readGoods(edits.id));
    if (edits?.version !== (current ? goodsVersion(current) : undefined))
      return { refused: "editedMeanwhile" };

    const variantIds = current?.variants.map(({ id }) => id) ?? [];
    const unmatchedIds = new Set(variantIds);
    if (!terms.variants.every(({ id }) => id === undefined || unmatchedIds.delete(id)))
      return { refused: "editedMeanwhile" };
    const claimed = await claimedUnits(variantIds);
    const variant = current && shortVariant(current, terms, claimed);
    if (variant) return { refused: "claimed", variant, units: claimed.get(variant.id) ?? 0 };

    const changes = current ? changesOf(current, terms) : [];
    if (current && changes.length === 0) return { id: current.id };
    return transact(shopDb(), async (tx) => {
      const action = current ? "goods.edit" : "goods.create";
      await recordShopEvent(tx, { actor, action, subject: terms.name, detail: changes.join(",") });
      return { id: await writeGoods(tx, current?.id, terms) };
    });
  });
}
