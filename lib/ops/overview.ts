import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { isCurrencyFixed, wereSettingsSaved } from "@/lib/sales/edit/save-settings";
import type { ListedSale } from "@/lib/sales/sale";
import { readSales } from "@/lib/sales/sale-store";

const OPEN_SALES_SHOWN = 8;

export type FirstStep = "settings" | "goods" | "sale";

/** What a merchant should do next, until the shop has published its first sale. */
export async function nextStep(): Promise<FirstStep | undefined> {
  const select = { id: true } as const;
  if (await saleDb().sale.findFirst({ where: { status: { not: "draft" } }, select })) return undefined;
  if (await shopDb().goods.findFirst({ where: { archived: false }, select })) return "sale";
  return (await wereSettingsSaved()) || (await isCurrencyFixed()) ? "goods" : "settings";
}

export type Overview = {
  revenueMinor: number;
  soldUnits: number;
  heldUnits: number;
  shoppers: number;
  /** Those that have not ended, earliest start first. */
  openSales: ListedSale[];
};

export async function readOverview(now: number): Promise<Overview> {
  const [{ _sum: sum }, shoppers, open] = await Promise.all([
    saleDb().item.aggregate({
      _sum: { revenueMinor: true, stockListed: true, stockCount: true, heldCount: true },
    }),
    shopDb().user.count({ where: { role: "shopper" } }),
    saleDb().sale.findMany({
      where: { endTime: { gt: new Date(now) } },
      orderBy: { startTime: "asc" },
      select: { id: true },
      take: OPEN_SALES_SHOWN,
    }),
  ]);
  const sales = await readSales(open.map(({ id }) => id));
  const heldUnits = Number(sum.heldCount);
  return {
    revenueMinor: Number(sum.revenueMinor),
    soldUnits: Number(sum.stockListed) - Number(sum.stockCount) - heldUnits,
    heldUnits,
    shoppers,
    openSales: sales.sort((a, b) => a.startTime - b.startTime),
  };
}
