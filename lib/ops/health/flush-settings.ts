import { type Database, databases } from "./servers";

/** MariaDB's 3 is 1 with a further flush. */
const FLUSHES_AT_COMMIT = [1, 3];

async function unsafeSettingsOf({ name, db }: Database): Promise<string[]> {
  const [row] = await db.$queryRaw<Record<"flush" | "logBin" | "syncBinlog", bigint | number>[]>`
    SELECT @@GLOBAL.innodb_flush_log_at_trx_commit AS flush, @@GLOBAL.log_bin AS logBin,
      @@GLOBAL.sync_binlog AS syncBinlog`;
  const [flush, logBin, syncBinlog] = [Number(row?.flush), Number(row?.logBin), Number(row?.syncBinlog)];
  const unsafe: string[] = [];
  if (!FLUSHES_AT_COMMIT.includes(flush)) unsafe.push(`innodb_flush_log_at_trx_commit = ${flush}`);
  // With a binary log InnoDB flushes only the prepare, and recovery rolls back what that log has lost.
  if (logBin === 1 && syncBinlog !== 1) unsafe.push(`sync_binlog = ${syncBinlog}`);
  return unsafe.map((setting) => `${name}: ${setting}`);
}

/** The settings with which a crash can lose a commit, such as "MySQL: sync_binlog = 0". */
export async function unsafeFlushSettings(): Promise<string[]> {
  return (await Promise.all(databases().map(unsafeSettingsOf))).flat();
}
