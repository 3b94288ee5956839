import { countRefundsOwed } from "@/lib/payments/read-payments";
import { countUnsentMail } from "@/lib/platform/mail";
import { saleDb } from "@/lib/platform/mysql/db";
import { currentSales } from "@/lib/sales/snapshot";
import { busyReplies } from "@/lib/sales/traffic";
import { unsafeFlushSettings } from "./flush-settings";
import { inTime, probeServers, type Servers } from "./servers";

/** Expiry runs twice a second, and a large batch may take it a few. */
const OVERDUE_AFTER_MS = 5000;

/** A sign is undefined where its server did not answer. */
export type Trouble = Servers & {
  unsafeFlush?: string[];
  /** The sales that a rule which cannot be read has stopped, or will once they are published. */
  unreadableRules: { id: number; name: string }[];
  busyReplies?: number;
  overdueHolds?: number;
  unsentMail?: number;
  refundsOwed?: number;
};

/** The signs of the whole shop, which the metrics and the console both show. */
export async function readTrouble(): Promise<Trouble> {
  const overdue = { status: "unpaid", payBy: { lt: new Date(Date.now() - OVERDUE_AFTER_MS) } } as const;
  const [servers, unsafeFlush, busy, overdueHolds, unsentMail, refundsOwed] = await Promise.all([
    probeServers(),
    inTime(unsafeFlushSettings()),
    inTime(busyReplies()),
    inTime(saleDb().order.count({ where: overdue })),
    inTime(countUnsentMail()),
    inTime(countRefundsOwed()),
  ]);
  const unreadableRules = [...currentSales()]
    .filter((sale) => sale.unreadableRule && sale.endTime > Date.now())
    .map(({ id, name }) => ({ id, name }));
  return {
    ...servers,
    unsafeFlush,
    unreadableRules,
    busyReplies: busy,
    overdueHolds,
    unsentMail,
    refundsOwed,
  };
}
