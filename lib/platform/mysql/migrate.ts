import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Connection, RowDataPacket } from "mysql2/promise";
import { OperatorError } from "@/lib/base/operator-error";
import { RESTORE_MARK, RESTORE_UNFINISHED } from "@/lib/platform/identity";
import { packagePath } from "@/lib/platform/paths";
import { databaseUrl, hasRows, hasTable, takeLock, withConnection } from "./connection";
import { MIGRATION_INPUTS } from "./migration-inputs";
import type { TableGroup } from "./table-group";

/** The table, column, index or foreign key that a step makes is there already, or the one that it takes away is gone. */
const ALREADY_APPLIED = new Set([1050, 1060, 1061, 1826, 1054, 1091, 1146, 1176]);

const CREATE_RECORD = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) NOT NULL PRIMARY KEY,
  checksum VARCHAR(64) NOT NULL,
  finished_at DATETIME(3) NULL,
  migration_name VARCHAR(255) NOT NULL,
  logs TEXT NULL,
  rolled_back_at DATETIME(3) NULL,
  started_at DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  applied_steps_count INT UNSIGNED NOT NULL DEFAULT 0
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`;

type Applied = RowDataPacket & {
  id: string;
  checksum: string;
  migration_name: string;
  finished_at: Date | null;
  /** Set when a step failed, as opposed to being cut short. */
  logs: string | null;
  applied_steps_count: number;
};

/** A migration's name ends in the group whose tables it changes. */
export function migrationNames(group: TableGroup): string[] {
  return readdirSync(packagePath("prisma", "migrations"))
    .filter((name) => name.endsWith(`_${group}`))
    .sort();
}

export function knownMigrations(): string[] {
  return [...migrationNames("shop"), ...migrationNames("sale")];
}

/** With LF line ends, whatever the checkout has. */
export function migrationSql(name: string): string {
  return readFileSync(packagePath("prisma", "migrations", name, "migration.sql"), "utf8").replaceAll(
    "\r\n",
    "\n",
  );
}

/** Release 0.1.0 and Prisma record the checksum of the file as it is, which on Windows may have CRLF. */
function wasChanged({ migration_name, checksum }: Applied): boolean {
  const sql = migrationSql(migration_name);
  return ![sql, sql.replaceAll("\n", "\r\n")].some((text) => hash("sha256", text) === checksum);
}

async function apply(connection: Connection, name: string, begun: Applied | undefined): Promise<void> {
  const sql = migrationSql(name);
  const id = begun?.id ?? randomUUID();
  if (!begun) {
    const checksum = hash("sha256", sql);
    await connection.query("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES (?, ?, ?)", [
      id,
      checksum,
      name,
    ]);
  }
  const statements = sql.split(/;\s*$/m).filter((statement) => statement.trim());
  await MIGRATION_INPUTS[name]?.(connection);
  const firstStep = begun?.applied_steps_count ?? 0;
  for (let step = firstStep; step < statements.length; step++) {
    await connection.query(statements[step] as string).catch(async (error) => {
      if (!ALREADY_APPLIED.has(error.errno)) throw error;
      // DDL does not roll back, so the step at which a run was cut short may have taken effect unrecorded.
      if (begun && step === firstStep && !begun.logs) return;
      await connection.query("UPDATE _prisma_migrations SET logs = ? WHERE id = ?", [error.message, id]);
      throw new OperatorError(
        `The database holds something that is not this shop's: ${error.message}. Give the shop a database of its own.`,
      );
    });
    await connection.query(
      "UPDATE _prisma_migrations SET applied_steps_count = ?, logs = NULL WHERE id = ?",
      [step + 1, id],
    );
  }
  await connection.query("UPDATE _prisma_migrations SET finished_at = NOW(3) WHERE id = ?", [id]);
}

async function pendingIn(
  connection: Connection,
  group: TableGroup,
): Promise<{ name: string; begun?: Applied }[]> {
  const [records] = await connection.query<Applied[]>("SELECT * FROM _prisma_migrations");
  const known = knownMigrations();
  const newer = records.find((record) => !known.includes(record.migration_name));
  if (newer) {
    throw new OperatorError(
      `The database has the migration ${newer.migration_name}, which this program does not know. Install the release that last ran this shop, or a later one.`,
    );
  }
  const changed = records.find(wasChanged)?.migration_name;
  if (changed) {
    throw new OperatorError(
      `The migration ${changed} was changed after this database began to use it. Put back prisma/migrations/${changed}/migration.sql as it was, or install the release again. A change to the tables belongs in a new migration.`,
    );
  }
  return migrationNames(group)
    .map((name) => ({ name, begun: records.find((record) => record.migration_name === name) }))
    .filter(({ begun }) => !begun?.finished_at);
}

async function migrateGroup(connection: Connection, group: TableGroup, upTo: string[]): Promise<void> {
  if (!(await takeLock(connection, "seckill", 600)))
    throw new OperatorError(
      "Another instance has been migrating the database for 10 minutes. Start again when it is done.",
    );
  await connection.query(CREATE_RECORD);
  for (const { name, begun } of await pendingIn(connection, group))
    if (upTo.includes(name)) await apply(connection, name, begun);
}

export function shopExists(): Promise<boolean> {
  return withConnection("shop", (connection) => hasRows(connection, "shop_setting"));
}

/** Starting with the sale tables in another place than before would show an empty shop and strand its orders. */
async function checkSaleGroupPlace(): Promise<void> {
  const together = databaseUrl("sale") === databaseUrl("shop");
  if (!(await shopExists())) return;
  if (await withConnection("sale", (connection) => hasTable(connection, "seckill_goods"))) return;
  throw new OperatorError(
    `This shop's sales and orders are not at ${together ? "DATABASE_URL" : "SALE_DATABASE_URL"}. Set SALE_DATABASE_URL as it was before. To move them, take a backup with the old settings and restore it into empty databases with the new ones.`,
  );
}

/** A supervisor may start the shop in the middle of a restore, whose tables must stay as the backup had them. */
async function checkDatabases(): Promise<void> {
  if (await withConnection("shop", (connection) => hasTable(connection, RESTORE_MARK)))
    throw new OperatorError(RESTORE_UNFINISHED);
  await checkSaleGroupPlace();
}

/** Brings the tables to where the release with these migrations had them. */
export async function migrateUpTo(migrations: string[]): Promise<void> {
  for (const group of ["shop", "sale"] as const)
    await withConnection(group, (connection) => migrateGroup(connection, group, migrations));
}

async function isBehind(): Promise<boolean> {
  for (const group of ["shop", "sale"] as const)
    if ((await withConnection(group, (connection) => pendingIn(connection, group))).length > 0) return true;
  return false;
}

export async function migrate(report?: (line: string) => void): Promise<void> {
  await checkDatabases();
  if (report && (await shopExists()) && (await isBehind()))
    report("Upgrading the database. With many orders this takes minutes, and it resumes if it is stopped");
  await migrateUpTo(knownMigrations());
}

/** For commands, which must not change the tables under a shop that may be running an earlier release. */
export async function checkMigrated(): Promise<void> {
  await checkDatabases();
  if (await isBehind()) {
    throw new OperatorError(
      "The database is from an earlier release. Run `seckill start` to bring it up to date.",
    );
  }
}
