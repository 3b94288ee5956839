import { type Connection, createConnection, type RowDataPacket } from "mysql2/promise";
import { cannotConnect, KEY_NEEDED, NO_TLS } from "./advice";
import { mysql2Options, mysqlAddress, mysqlSecurity, tlsMode, withParameters } from "./url";

/** `url` leaves nothing to negotiate, so every process and both drivers connect in the same way. */
export type MysqlServer = { url: string; maxConnections: number };

/** Oracle's server remembers a login until it restarts, so one that works now can still lack its key. */
async function lacksServerKey(connection: Connection, url: string): Promise<boolean> {
  const { tls, serverKey, asksForKey } = mysqlSecurity(url);
  const { socketPath, password } = mysqlAddress(url);
  if (tls || socketPath || serverKey || asksForKey || !password) return false;
  // Proxies and some hosted servers do not answer this.
  const [rows] = await connection.query("SHOW CREATE USER CURRENT_USER()").catch(() => [[]]);
  return JSON.stringify(rows).includes("caching_sha2_password");
}

/** For this user, whose own limit may be lower than the server's. */
async function readMaxConnections(connection: Connection): Promise<number> {
  const [[limits]] = await connection.query<RowDataPacket[]>(
    "SELECT @@max_connections AS server, @@max_user_connections AS user",
  );
  return Math.min(limits?.server, limits?.user > 0 ? limits?.user : Number.POSITIVE_INFINITY);
}

async function inspect(url: string): Promise<MysqlServer> {
  const connection = await createConnection(mysql2Options(url));
  connection.on("error", () => {});
  try {
    if (await lacksServerKey(connection, url)) throw Object.assign(new Error(), { code: KEY_NEEDED });
    return { url, maxConnections: await readMaxConnections(connection) };
  } finally {
    await connection.end();
  }
}

async function negotiate(url: string): Promise<MysqlServer> {
  if (tlsMode(url) !== "PREFERRED") return inspect(url);
  return inspect(withParameters(url, { "ssl-mode": "REQUIRED" })).catch((fault) => {
    if (fault.code !== NO_TLS) throw fault;
    return inspect(withParameters(url, { "ssl-mode": "DISABLED" }));
  });
}

/** The first connection of a start or a command, which finds out how all the others are made. */
export function inspectServer(url: string, setting: string): Promise<MysqlServer> {
  return negotiate(url).catch((fault) => {
    throw cannotConnect(fault, url, setting);
  });
}
