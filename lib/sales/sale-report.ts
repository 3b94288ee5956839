import type { Phase } from "@/lib/base/wire";
import { logTrouble } from "@/lib/infra/log";
import { availableUnits, type ListedSale, phaseAt, takenUnits } from "./sale";
import { type ResultCounts, readTraffic } from "./traffic";

export type ItemReport = {
  itemId: number;
  listed: number;
  available: number;
  held: number;
  paid: number;
  revenueMinor: number;
};

export type TrafficSecond = { time: number; counts: ResultCounts };

export type SaleReport = {
  phase: Phase;
  revision: number;
  items: ItemReport[];
  /** Null while Redis cannot be read. */
  traffic: TrafficSecond[] | null;
};

/** What the console's live view shows. */
export async function reportOn(sale: ListedSale): Promise<SaleReport> {
  const traffic = await readTraffic(sale.id).catch((error) => {
    logTrouble("A sale's live view is shown without its traffic", error);
    return null;
  });
  const items = sale.listings.flatMap((listing) =>
    listing.items.map((item) => ({
      itemId: item.itemId,
      listed: item.stockListed,
      available: availableUnits(item),
      held: item.heldCount,
      paid: takenUnits(item) - item.heldCount,
      revenueMinor: item.revenueMinor,
    })),
  );
  return { phase: phaseAt(sale, Date.now()), revision: sale.revision, items, traffic };
}
