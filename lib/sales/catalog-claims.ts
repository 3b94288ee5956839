import { UNLIMITED_STOCK } from "@/lib/catalog/goods";
import { saleDb, shopDb, type Transaction } from "@/lib/platform/mysql/db";
import { withCatalogLock } from "./catalog-lock";
import { itemsOf, type ListedSale } from "./sale";

/** `units` is the most that the sale can list. */
export type OverCatalogStock = { code: "OVER_CATALOG_STOCK"; variantId: number; units: number };

/** Per variant: units listed in sales that have not ended, plus units taken in those that have. */
export async function claimedUnits(
  variantIds: number[],
  db: Transaction = saleDb(),
): Promise<Map<number, number>> {
  if (variantIds.length === 0) return new Map();
  const rows = await db.$queryRawUnsafe<{ variant_id: number; units: unknown }[]>(
    `SELECT variant_id, SUM(stock_listed + written_off - IF(end_time > ?, 0, stock_count)) AS units
     FROM seckill_goods JOIN sale ON sale.id = sale_id
     WHERE variant_id IN (${variantIds.map(Number)}) GROUP BY variant_id`,
    new Date(),
  );
  return new Map(rows.map((row) => [row.variant_id, Number(row.units)]));
}

/** The catalogue's stock, by variant. */
export type CatalogStock = Map<number, number>;

/** Reads these variants' stock, and keeps it from changing while `work` runs. */
export function withCatalogStock<T>(
  variantIds: (number | null)[],
  work: (stock: CatalogStock) => Promise<T>,
): Promise<T> {
  const ids = variantIds.filter((id) => id !== null);
  if (ids.length === 0) return work(new Map());
  return withCatalogLock(async () => {
    const variants = await shopDb().variant.findMany({
      where: { id: { in: ids } },
      select: { id: true, stock: true },
    });
    return work(new Map(variants.map(({ id, stock }) => [id, stock])));
  });
}

/**
 * Once an edit is written: whether the catalogue has the units that it newly lists, or puts on sale again. Those that
 * an ended sale lists claim nothing, but must exist too.
 */
export async function catalogProblem(
  tx: Transaction,
  catalog: CatalogStock,
  before: ListedSale | undefined,
  after: ListedSale,
): Promise<OverCatalogStock | undefined> {
  const now = Date.now();
  const open = now < after.endTime;
  const reopened = open && before !== undefined && before.endTime <= now;
  const listedBefore = new Map(itemsOf(before).map((item) => [item.variantId, item.stockListed]));
  const raised = itemsOf(after).flatMap(({ variantId, stockListed, stockCount }) =>
    variantId !== null && (stockListed > (listedBefore.get(variantId) ?? -1) || (reopened && stockCount > 0))
      ? { variantId, stockListed, unclaimed: open ? 0 : stockCount }
      : [],
  );
  const claimed = await claimedUnits(
    raised.map(({ variantId }) => variantId),
    tx,
  );
  for (const { variantId, stockListed, unclaimed } of raised) {
    const stock = catalog.get(variantId) ?? 0;
    const excess = (claimed.get(variantId) ?? 0) + unclaimed - stock;
    if (stock !== UNLIMITED_STOCK && excess > 0)
      return { code: "OVER_CATALOG_STOCK", variantId, units: Math.max(0, stockListed - excess) };
  }
  return undefined;
}
