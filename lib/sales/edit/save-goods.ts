import { changesOf, type Goods, type GoodsTerms, shortVariant, type Variant } from "@/lib/catalog/goods";
import { goodsMadeByForm, goodsVersion, readGoods, writeGoods } from "@/lib/catalog/goods-store";
import { shopDb, transact } from "@/lib/platform/mysql/db";
import { claimedUnits } from "@/lib/sales/catalog-claims";
import { withCatalogLock } from "@/lib/sales/catalog-lock";
import { settings } from "@/lib/shop/settings";
import { recordShopEvent } from "@/lib/shop/shop-log";
import { carryGoodsToSales } from "./follow-goods";

type Request = {
  /** The goods to edit, and their version when the form was opened. */
  edits?: { id: number; version: string };
  /** Of a form for new goods. Sent again, it changes the goods that it made. */
  formKey?: string;
  terms: GoodsTerms;
  /** What the price was typed in. */
  currency: string;
  actor: string;
};

export type GoodsResult =
  | { id: number }
  | { refused: "editedMeanwhile" | "currencyChanged" }
  | { refused: "claimed"; variant: Variant; units: number };

/** A form that never got its answer does not know the ids of the variants that it made. */
function withIdsOf(made: Goods, terms: GoodsTerms): GoodsTerms {
  const idOf = (label: string): number | undefined => made.variants.find((own) => own.label === label)?.id;
  return { ...terms, variants: terms.variants.map((variant) => ({ ...variant, id: idOf(variant.label) })) };
}

async function change(current: Goods, terms: GoodsTerms, actor: string): Promise<GoodsResult> {
  const variantIds = current.variants.map(({ id }) => id);
  const unmatchedIds = new Set(variantIds);
  if (!terms.variants.every(({ id }) => id === undefined || unmatchedIds.delete(id)))
    return { refused: "editedMeanwhile" };
  const claimed = await claimedUnits(variantIds);
  const variant = shortVariant(current, terms, claimed);
  if (variant) return { refused: "claimed", variant, units: claimed.get(variant.id) ?? 0 };

  const detail = changesOf(current, terms).join(",");
  if (detail)
    await transact(shopDb(), async (tx) => {
      await recordShopEvent(tx, { actor, action: "goods.edit", subject: terms.name, detail });
      await writeGoods(tx, current.id, terms);
    });
  // Without a change too, which mends a save that was cut short here.
  await carryGoodsToSales(current.id, terms, actor);
  return { id: current.id };
}

/** Under the catalogue's lock, so that no sale lists units meanwhile. */
export function saveGoods({ edits, formKey, terms, currency, actor }: Request): Promise<GoodsResult> {
  return withCatalogLock(async (): Promise<GoodsResult> => {
    if ((await settings({ fresh: true })).currency !== currency) return { refused: "currencyChanged" };
    if (edits) {
      const current = await readGoods(edits.id);
      return current && goodsVersion(current) === edits.version
        ? change(current, terms, actor)
        : { refused: "editedMeanwhile" };
    }
    if (terms.variants.some(({ id }) => id !== undefined)) return { refused: "editedMeanwhile" };
    const made = formKey && (await goodsMadeByForm(formKey));
    if (made) return change(made, withIdsOf(made, terms), actor);
    return transact(shopDb(), async (tx) => {
      await recordShopEvent(tx, { actor, action: "goods.create", subject: terms.name });
      return { id: await writeGoods(tx, undefined, terms, formKey) };
    });
  });
}
