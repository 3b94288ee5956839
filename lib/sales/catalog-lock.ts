import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import { takeLock, withConnection } from "@/lib/platform/mysql/connection";

// Goods are in the shop's database and the sales that claim their units in the other, so no transaction can keep
// the two in step. This lock does. It is held on a connection of its own, around a transaction in either.

const WAIT_SECONDS = 10;
/** Longer than any transaction. MySQL then takes the lock from a process that has frozen. */
const SILENT_SECONDS = 30;

function whileLocked(work: () => Promise<unknown>): Promise<unknown> {
  return withConnection("sale", async (connection) => {
    await connection.query(`SET wait_timeout = ${SILENT_SECONDS}`);
    if (!(await takeLock(connection, "seckill-catalog", WAIT_SECONDS)))
      throw new Error(`The catalogue has been locked for ${WAIT_SECONDS} s`);
    return work();
  });
}

// One at a time, so that those who wait hold no connection.
const queue = once(
  "catalogLock",
  () =>
    new Batcher<0, () => Promise<unknown>, unknown>({
      maxBatch: 1,
      maxWaiting: 200,
      run: (_, works) => Promise.all(works.map(whileLocked)),
    }),
);

/** Taken before any transaction begins. Buyers never need it. */
export function withCatalogLock<T>(work: () => Promise<T>): Promise<T> {
  return queue().add(0, work) as Promise<T>;
}
