import { type Page, readPage } from "@/lib/base/paging";
import { saleDb } from "@/lib/platform/mysql/db";
import { isPublic, type ListedSale, type Listing } from "@/lib/sales/sale";
import { currentSales, findSale, isSnapshotTrusted } from "@/lib/sales/snapshot";

const SALES_PER_PAGE = 8;
const ENDED_SALES_SHOWN = 3;

export type SaleListing = { sale: ListedSale; listing: Listing };

/** Public sales that have not ended, by their start. From memory, so it needs no sale database. */
function openSales(now: number): ListedSale[] {
  return [...currentSales()]
    .filter((sale) => isPublic(sale) && now < sale.endTime)
    .sort((a, b) => a.startTime - b.startTime || a.id - b.id);
}

/** A sale that shoppers may see. */
export async function findPublicSale(id: number): Promise<ListedSale | undefined> {
  const sale = await findSale(id);
  // "No such sale" would send shoppers away for good.
  if (!sale && !isSnapshotTrusted(Date.now())) throw new Error("The sale database cannot be read");
  return sale && isPublic(sale) ? sale : undefined;
}

/** The home page's sales: those that have started, newest first, then the coming, then the last few that ended. */
export async function browseSales(page: number, now: number): Promise<Page<ListedSale>> {
  const endedRows = await saleDb().sale.findMany({
    where: { storefront: true, status: { not: "draft" }, endTime: { lte: new Date(now) } },
    orderBy: { endTime: "desc" },
    take: ENDED_SALES_SHOWN,
    select: { id: true },
  });
  const ended = await Promise.all(endedRows.map(({ id }) => findPublicSale(id)));
  const open = openSales(now);
  const sales = [
    ...open.filter((sale) => sale.startTime <= now).reverse(),
    ...open.filter((sale) => sale.startTime > now),
    // A sale that was ended a moment ago may still be open in memory.
    ...ended.flatMap((sale) => (sale && sale.endTime <= now ? [sale] : [])),
  ];
  return readPage(page, SALES_PER_PAGE, ({ skip, take }) => sales.slice(skip, skip + take));
}

/** Where these goods are on sale or soon will be, the earliest first. */
export function listingsOfGoods(goodsId: number, now: number): SaleListing[] {
  return openSales(now).flatMap((sale) =>
    sale.listings.filter((listing) => listing.goodsId === goodsId).map((listing) => ({ sale, listing })),
  );
}
