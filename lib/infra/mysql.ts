import { readFileSync } from "node:fs";
import { type Connection, createConnection, type RowDataPacket } from "mysql2/promise";
import { OperatorError } from "@/lib/base/operator-error";
import { config } from "./config";

export type TableGroup = "shop" | "sale";

type MysqlAddress = {
  host: string;
  port: number;
  user: string;
  password: string;
  database: string;
  socketPath?: string;
  ssl?: { ca?: string; rejectUnauthorized: boolean };
};

/** Fixed, so that neither escaping nor truncation depends on how the server was set up. */
export const SESSION_SQL = "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'";

export function databaseUrl(group: TableGroup): string {
  return (group === "sale" && config().SALE_DATABASE_URL) || config().DATABASE_URL;
}

/** TLS is asked for as MySQL's clients, Prisma or the Node drivers spell it. */
function tlsOptions({ protocol, searchParams: query }: URL): MysqlAddress["ssl"] {
  const mode = (
    query.get("ssl-mode") ??
    query.get("sslmode") ??
    query.get("sslaccept") ??
    query.get("ssl")
  )?.toLowerCase();
  const caFile = query.get("ssl-ca") ?? query.get("sslcert");
  if (mode === "disabled" || mode === "false") return undefined;
  if (mode === undefined && !caFile && protocol !== "mysqls:") return undefined;
  return {
    ca: caFile ? readFileSync(caFile, "utf8") : undefined,
    rejectUnauthorized: mode !== "accept_invalid_certs",
  };
}

export function mysqlAddress(text: string): MysqlAddress {
  const url = new URL(text);
  return {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || 3306),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: decodeURIComponent(url.pathname.slice(1)),
    socketPath: url.searchParams.get("socket") ?? undefined,
    ssl: tlsOptions(url),
  };
}

/** A connection of its own, free of the pools' short timeouts: for migrations, the audit and streamed exports. */
export async function openConnection(group: TableGroup): Promise<Connection> {
  const url = databaseUrl(group);
  try {
    const connection = await createConnection({
      ...mysqlAddress(url),
      timezone: "Z",
      decimalNumbers: true,
      charset: "utf8mb4",
    });
    // A lost connection also fails the query in hand, which is where it is dealt with.
    connection.on("error", () => {});
    await connection.query(SESSION_SQL);
    return connection;
  } catch (error) {
    const setting = url === config().DATABASE_URL ? "DATABASE_URL" : "SALE_DATABASE_URL";
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(
      `Cannot connect to MySQL: ${message || code}. Check that it runs, and check ${setting}.`,
    );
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

/** Named locks are the server's, so the name is made this database's. */
export function lockNameSql(name: string): string {
  return `CONCAT('${name}:', MD5(DATABASE()))`;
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
