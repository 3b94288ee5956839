import { type Page, readPage } from "@/lib/base/paging";
import type { Phase } from "@/lib/base/wire";
import type { Prisma } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";
import { containing } from "@/lib/platform/mysql/like";
import { phaseAt, type Sale } from "@/lib/sales/sale";
import { toSale } from "@/lib/sales/sale-store";

const SALES_PER_PAGE = 20;

export type SaleSummary = Sale & { phase: Phase; listed: number; taken: number; revenueMinor: number };

function inPhase(phase: Phase, now: Date): Prisma.SaleWhereInput {
  const open = { endTime: { gt: now } };
  const filters: Record<Phase, Prisma.SaleWhereInput> = {
    draft: { status: "draft" },
    coming: { ...open, status: "published", startTime: { gt: now } },
    live: { ...open, status: "published", startTime: { lte: now } },
    paused: { ...open, status: "paused" },
    ended: { status: { not: "draft" }, endTime: { lte: now } },
  };
  return filters[phase];
}

/** Those that have not ended, drafts too, by their start. */
export async function plannedSales(now: number): Promise<Sale[]> {
  const where = { endTime: { gt: new Date(now) } };
  return (await saleDb().sale.findMany({ where, orderBy: { startTime: "asc" } })).map(toSale);
}

/** The console's list, newest first. */
export function listSales(
  { search, phase, page }: { search: string; phase?: Phase; page: number },
  now: number,
): Promise<Page<SaleSummary>> {
  return readPage(page, SALES_PER_PAGE, async (range) => {
    const sales = await saleDb().sale.findMany({
      where: { name: containing(search), ...(phase && inPhase(phase, new Date(now))) },
      orderBy: { id: "desc" },
      ...range,
    });
    const totals = await saleDb().item.groupBy({
      by: ["saleId"],
      where: { saleId: { in: sales.map(({ id }) => id) } },
      _sum: { stockListed: true, stockCount: true, revenueMinor: true },
    });
    return sales.map(toSale).map((sale) => {
      const sum = totals.find(({ saleId }) => saleId === sale.id)?._sum;
      const listed = sum?.stockListed ?? 0;
      const taken = listed - (sum?.stockCount ?? 0);
      return {
        ...sale,
        phase: phaseAt(sale, now),
        listed,
        taken,
        revenueMinor: Number(sum?.revenueMinor ?? 0),
      };
    });
  });
}
