import { type Connection, createConnection, type RowDataPacket } from "mysql2/promise";
import { config } from "@/lib/platform/config";
import { cannotConnect } from "./advice";
import type { TableGroup } from "./table-group";
import { mysql2Options } from "./url";

/** Fixed, so that neither escaping nor truncation depends on how the server was set up. */
export const SESSION_SQL = "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'";

/** Gives a row if so. */
export const IS_READ_ONLY_SQL = "SELECT 1 FROM DUAL WHERE @@read_only OR @@innodb_read_only";

export function databaseUrl(group: TableGroup): string {
  return (group === "sale" && config().SALE_DATABASE_URL) || config().DATABASE_URL;
}

/** A connection of its own, free of the pools' short timeouts: for migrations, the audit and streamed exports. */
export async function openConnection(group: TableGroup): Promise<Connection> {
  const url = databaseUrl(group);
  try {
    const connection = await createConnection({
      ...mysql2Options(url),
      timezone: "Z",
      decimalNumbers: true,
      charset: "utf8mb4",
    });
    // A lost connection also fails the query in hand, which is where it is dealt with.
    connection.on("error", () => {});
    await connection.query(SESSION_SQL);
    return connection;
  } catch (error) {
    throw cannotConnect(error, url, url === config().DATABASE_URL ? "DATABASE_URL" : "SALE_DATABASE_URL");
  }
}

export async function withConnection<T>(
  group: TableGroup,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await openConnection(group);
  try {
    return await work(connection);
  } finally {
    connection.destroy();
  }
}

/** Named locks are the server's, so the name is made this database's. It may have 64 characters in all. */
export function lockNameSql(name: string): string {
  return `CONCAT('${name}:', LEFT(SHA2(DATABASE(), 256), 32))`;
}

/** A named lock goes with its connection, so a process that dies leaves none behind. */
export async function takeLock(connection: Connection, name: string, waitSeconds: number): Promise<boolean> {
  const [[lock]] = await connection.query<RowDataPacket[]>(
    `SELECT GET_LOCK(${lockNameSql(name)}, ${waitSeconds}) AS taken`,
  );
  return Boolean(lock?.taken);
}

export async function hasTable(connection: Connection, table: string): Promise<boolean> {
  const [tables] = await connection.query<RowDataPacket[]>(
    "SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?",
    [table],
  );
  return tables.length > 0;
}

/** False where there is no such table. */
export async function hasRows(connection: Connection, table: string): Promise<boolean> {
  if (!(await hasTable(connection, table))) return false;
  const [rows] = await connection.query<RowDataPacket[]>("SELECT 1 FROM ?? LIMIT 1", [table]);
  return rows.length > 0;
}
