import { goodsOfListings } from "@/lib/sales/read/listable-goods";
import type { ListedSale } from "@/lib/sales/sale";
import { readRules, readSale } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";
import type { FormProblems } from "./form/sale-form";
import type { SentSlots } from "./form/sale-form-schema";
import { SaleReader } from "./form/sale-reader";
import { copiedDrawTime, type ListingTerms } from "./sale-terms";
import { createSale } from "./save-sale";

/** `saleIds` are the drafts made for the first slots. A problem stops the rest. */
export type Duplicated = { saleIds: number[]; problems?: FormProblems };

/** Goods that were archived meanwhile are left out. Items keep their ids, which a stock API caller knows them by. */
async function listingsToCopy(sale: ListedSale): Promise<ListingTerms[]> {
  const catalog = await goodsOfListings(sale.listings);
  return sale.listings
    .filter(({ goodsId }) => !catalog.get(goodsId)?.archived)
    .map(({ goodsId, limitPerBuyer, items }) => ({ goodsId, limitPerBuyer, items }));
}

/** Makes a draft for each time slot, with the sale's prices, rules and stock as listed. */
export async function duplicateSale(
  { saleId, timeZone, slots }: SentSlots,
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

  const copied = { ...sale, rules: await readRules(saleId), listings: await listingsToCopy(sale) };
  for (const window of windows) {
    const drawTime = copiedDrawTime(sale, window);
    const result = await createSale({ ...copied, ...window, drawTime, status: "draft" }, actor);
    if (result.problem) return { saleIds, problems: { form: result.problem } };
    saleIds.push(result.sale.id);
  }
  return { saleIds };
}
