import type { Phase } from "@/lib/base/wire";
import { logTrouble } from "@/lib/platform/log";
import { type ListedSale, phaseAt, toLiveItem } from "@/lib/sales/sale";
import { type ResultCounts, readTraffic } from "@/lib/sales/traffic";

export type ItemReport = {
  itemId: number;
  listed: number;
  available: number;
  held: number;
  paid: number;
  /** Entries in its line. */
  waiting: number;
  forLine: number;
  revenueMinor: number;
};

export type TrafficSecond = { time: number; counts: ResultCounts };

export type SaleReport = {
  phase: Phase;
  revision: number;
  /** Ending the sale now would call its draw off. */
  drawIsToCome: boolean;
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
  const now = Date.now();
  const phase = phaseAt(sale, now);
  const items = sale.listings.flatMap((listing) =>
    listing.items.map((item) => {
      const { sold: paid, forLine = 0, ...counts } = toLiveItem(item, phase);
      return { ...counts, paid, forLine, listed: item.stockListed, revenueMinor: item.revenueMinor };
    }),
  );
  return { phase, revision: sale.revision, drawIsToCome: now < (sale.drawTime ?? 0), items, traffic };
}
