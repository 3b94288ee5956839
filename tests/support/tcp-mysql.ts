import { randomBytes } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createConnection } from "mysql2/promise";
import { startMysql } from "@/lib/local/mysql";
import { mysqlAddress } from "@/lib/platform/mysql/url";
import { freePort } from "./program";

export type TcpMysql = Awaited<ReturnType<typeof startTcpMysql>>;

/** A MySQL as an operator would have it: on a port, with ordinary users. `args` are the server's own options. */
export async function startTcpMysql(args: string[] = []) {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER as string, "mysql-"));
  const port = await freePort();
  const network = ["--skip-networking=0", "--bind-address=127.0.0.1", `--port=${port}`];
  const start = (more: string[]) => startMysql({ folder, report() {}, args: [...network, ...more] });
  let server = await start(args);
  const sql = async (statement: string) => {
    const connection = await createConnection(mysqlAddress(server.url));
    return (await connection.query(statement).finally(() => connection.end()))[0];
  };
  return {
    sql,
    dataFolder: join(folder, "data"),
    /** The plain URL of a new database, for a user who has never logged in. */
    async newUrl(accountOptions = "", name = `shop_${randomBytes(4).toString("hex")}`) {
      await sql(`CREATE DATABASE ${name}`);
      await sql(`CREATE USER ${name}@'%' IDENTIFIED BY 'top-secret' ${accountOptions}`);
      await sql(`GRANT ALL ON ${name}.* TO ${name}@'%'`);
      return `mysql://${name}:top-secret@127.0.0.1:${port}/${name}`;
    },
    /** The same database, for the server's own admin. */
    adminUrl: (url: string) => Object.assign(new URL(server.url), { pathname: new URL(url).pathname }).href,
    async restart(newArgs = args) {
      await server.stop();
      server = await start(newArgs);
    },
    stop: () => server.stop(),
  };
}
