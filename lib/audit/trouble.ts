import { saleDb, shopDb } from "@/lib/infra/db";
import { countUnsentMail } from "@/lib/infra/mail";
import { probeRedis } from "@/lib/infra/redis";
import { waitAtMost } from "@/lib/infra/wait-at-most";
import { countRefundsOwed } from "@/lib/payments/read-payments";
import { busyReplies } from "@/lib/sales/traffic";

/** An outage is when these are wanted most, so none is waited for longer. */
const PATIENCE_MS = 1500;
/** Expiry runs twice a second, and a large batch may take it a few. */
const OVERDUE_AFTER_MS = 5000;

/** A count is undefined where its server did not answer. */
export type Trouble = {
  mysqlUp: boolean;
  redisUp: boolean;
  busyReplies?: number;
  overdueHolds?: number;
  unsentMail?: number;
  refundsOwed?: number;
};

function inTime<T>(reading: Promise<T>): Promise<T | undefined> {
  return waitAtMost(PATIENCE_MS, reading).catch(() => undefined);
}

/** The signs of the whole shop, which the metrics and the console both show. */
export async function readTrouble(): Promise<Trouble> {
  const overdue = { status: "unpaid", payBy: { lt: new Date(Date.now() - OVERDUE_AFTER_MS) } } as const;
  const [mysqlAnswer, redisAnswer, busy, overdueHolds, unsentMail, refundsOwed] = await Promise.all([
    inTime(Promise.all([shopDb().$queryRaw`SELECT 1`, saleDb().$queryRaw`SELECT 1`])),
    inTime(probeRedis()),
    inTime(busyReplies()),
    inTime(saleDb().order.count({ where: overdue })),
    inTime(countUnsentMail()),
    inTime(countRefundsOwed()),
  ]);
  const up = { mysqlUp: mysqlAnswer !== undefined, redisUp: redisAnswer !== undefined };
  return { ...up, busyReplies: busy, overdueHolds, unsentMail, refundsOwed };
}
