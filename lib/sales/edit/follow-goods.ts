import { saleDb, transact } from "@/lib/platform/mysql/db";
import { withCatalogLock } from "@/lib/sales/catalog-lock";
import { goodsOfListings } from "@/lib/sales/read/listable-goods";
import type { ListedSale } from "@/lib/sales/sale";
import { readSale } from "@/lib/sales/sale-store";
import { lockSale } from "@/lib/stock/locks";
import { announceChange } from "@/lib/stock/sync";
import { recordSaleEvent } from "./edit";
import { type CopiedGoods, followsGoods, withGoods } from "./goods-copy";
import { writeListings } from "./write-listings";

function follow(saleId: number, catalog: Map<number | null, CopiedGoods>, actor: string): Promise<void> {
  return transact(saleDb(), async (tx) => {
    await lockSale(tx, saleId);
    const sale = await readSale(saleId, tx);
    if (!sale) return;
    const whole = followsGoods(sale, Date.now());
    const listings = sale.listings.map((listing) => {
      const goods = catalog.get(listing.goodsId);
      if (!goods) return listing;
      const followed = whole ? withGoods(listing.items, goods) : [];
      const pictured = listing.items.map((item) => ({ ...item, image: goods.image }));
      return { ...listing, items: followed.length > 0 ? followed : pictured };
    });
    const changes = await writeListings(tx, saleId, sale.listings, listings, actor);
    if (changes.length === 0) return;
    await tx.sale.updateMany({ where: { id: saleId }, data: { revision: { increment: 1 } } });
    // A new picture would otherwise put a line in the log for every sale that the goods were ever in.
    if (whole) await recordSaleEvent(tx, saleId, actor, "edited", changes);
  });
}

/** Under the catalogue's lock: brings the goods to the sales that have not started, and their picture to all. */
export async function carryGoodsToSales(goodsId: number, goods: CopiedGoods, actor: string): Promise<void> {
  const sales = await saleDb().$queryRaw<{ id: number }[]>`
    SELECT DISTINCT sale.id FROM listing JOIN sale ON sale.id = listing.sale_id
      JOIN seckill_goods ON listing_id = listing.id
    WHERE goods_id = ${goodsId} AND (status = 'draft' OR start_time > ${new Date()} OR image <> ${goods.image})
    ORDER BY sale.id DESC`;
  for (const { id } of sales) await follow(id, new Map([[goodsId, goods]]), actor);
  if (sales[0]) await announceChange(sales[0].id);
}

/** No transaction spans goods and sales, so a draft may have missed a change. */
export function catchUpWithGoods(draft: ListedSale, actor: string): Promise<void> {
  return withCatalogLock(async () => follow(draft.id, await goodsOfListings(draft.listings), actor));
}

/** The goods' items in sales that are published and have not started. */
export function comingItemsOf(
  goodsId: number,
): Promise<{ saleName: string; priceMinor: number; listPriceMinor: number }[]> {
  return saleDb().$queryRaw`
    SELECT sale.name AS saleName, seckill_price AS priceMinor, list_price AS listPriceMinor
    FROM listing JOIN sale ON sale.id = listing.sale_id JOIN seckill_goods ON listing_id = listing.id
    WHERE goods_id = ${goodsId} AND status <> 'draft' AND start_time > ${new Date()}`;
}
