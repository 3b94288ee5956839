import { logTrouble } from "@/lib/platform/log";
import { IS_READ_ONLY_SQL } from "./connection";
import { MAX_POOL } from "./connection-budget";
import { saleDb, shopDb, type Transaction } from "./db";

// After a failover the old primary may stay up as a replica, and the polls would keep its connections open for ever.

async function isReadOnly(db: Transaction): Promise<boolean> {
  return (await db.$queryRawUnsafe<unknown[]>(IS_READ_ONLY_SQL)).length > 0;
}

/** Ends pooled connections to a read-only server one by one. New ones find where its address now leads. */
export async function leaveDemotedPrimary(): Promise<void> {
  const leaving = [shopDb(), saleDb()].map(async (db) => {
    if (!(await isReadOnly(db))) return;
    logTrouble("MySQL is read-only, so the shop is connecting again");
    for (let dropped = 0; dropped < MAX_POOL; dropped++) {
      await db
        .$transaction(async (tx) => (await isReadOnly(tx)) && tx.$executeRaw`KILL CONNECTION_ID()`)
        // Which is how the statement succeeds.
        .catch(() => {});
    }
  });
  await Promise.all(leaving);
}
