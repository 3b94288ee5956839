import { versionOf } from "@/lib/platform/version";
import { goodsOfListings } from "@/lib/sales/read/listable-goods";
import type { ListedSale } from "@/lib/sales/sale";
import { readPlannedTimes, readRules, readSale } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";
import type { Answer } from "./form/sale-form";
import type { SentSlots } from "./form/sale-form-schema";
import { SaleReader } from "./form/sale-reader";
import { withGoods } from "./goods-copy";
import { copiedDrawTime, type ListingTerms } from "./sale-terms";
import { createSale } from "./save-sale";

/** `saleIds` are the drafts made for the first slots. A problem stops the rest. */
export type Duplicated = Answer & { saleIds?: number[] };

/**
 * As the goods are now, less archived ones and removed variants. Items keep their ids, which a stock API caller
 * knows them by.
 */
async function listingsToCopy(sale: ListedSale, onlyWhatIsFree: boolean): Promise<ListingTerms[]> {
  const catalog = await goodsOfListings(sale.listings);
  return sale.listings.flatMap(({ goodsId, limitPerBuyer, items: listed }) => {
    const goods = catalog.get(goodsId);
    const items = (goods ? withGoods(listed, goods) : listed).map((item) => {
      const free = onlyWhatIsFree ? goods?.variants.find(({ id }) => id === item.variantId)?.free : null;
      return { ...item, stockListed: Math.min(item.stockListed, free ?? item.stockListed) };
    });
    return goods?.archived || items.length === 0 ? [] : { goodsId, limitPerBuyer, items };
  });
}

/** Makes a draft for each time slot, with the sale's prices, rules and stock as listed. */
export async function duplicateSale(
  { saleId, timeZone, slots, formKey, onlyWhatIsFree = false }: SentSlots,
  actor: string,
): Promise<Duplicated> {
  const saleIds: number[] = [];
  const units = await settings({ fresh: true });
  if (timeZone !== units.timeZone) return { saleIds, problems: { form: { code: "settings-changed" } } };
  const sale = await readSale(saleId);
  if (!sale) return { saleIds, problems: { form: { code: "NOT_FOUND" } } };
  const read = new SaleReader(units);
  const windows = slots.map((slot, index) => read.slot(`${index}.`, slot));
  if (read.problems) return { saleIds, problems: read.problems };

  const [rules, planned] = await Promise.all([readRules(saleId), readPlannedTimes(sale)]);
  for (const window of windows) {
    const listings = await listingsToCopy(sale, onlyWhatIsFree);
    const result = await createSale(
      { ...sale, ...window, drawTime: copiedDrawTime(planned, window), rules, listings, status: "draft" },
      actor,
      formKey && versionOf([formKey, window]),
    );
    if (result.problem) return { saleIds, problems: { form: result.problem } };
    saleIds.push(result.sale.id);
  }
  return { saleIds };
}
