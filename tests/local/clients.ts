import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { createConnection } from "mysql2/promise";
import { onTestFinished } from "vitest";
import { socketFolder } from "@/lib/local/folders";

export const socketOf = (url) => new URL(url).searchParams.get("socket");

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync("/tmp/seckill-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Stops the servers when the test ends, however it ends. */
export async function untilTestEnds(starting) {
  const servers = await starting;
  onTestFinished(() => servers.stop());
  return servers;
}

export async function removeSocketFolders(home) {
  for (const name of ["", "mysql", "redis"])
    rmSync(await socketFolder(join(home, name)), { recursive: true });
}

export async function sql(url, statement) {
  const { username: user, password, pathname } = new URL(url);
  const database = pathname.slice(1);
  const connection = await createConnection({ socketPath: socketOf(url), user, password, database });
  const [rows] = await connection.query(statement).finally(() => connection.end());
  return rows;
}

export async function redis(url, command, ...args) {
  const client = new Redis({ path: socketOf(url), lazyConnect: true, retryStrategy: null });
  client.on("error", () => {});
  await client.connect();
  return client.call(command, ...args).finally(() => client.disconnect());
}

export async function writeNote({ databaseUrl, redisUrl }, note) {
  await sql(databaseUrl, "CREATE TABLE notes (note VARCHAR(20) PRIMARY KEY)");
  await sql(databaseUrl, `INSERT INTO notes VALUES ('${note}')`);
  await redis(redisUrl, "SET", "note", note);
}

export async function readNotes({ databaseUrl, redisUrl }) {
  const [{ note }] = await sql(databaseUrl, "SELECT note FROM notes");
  return [note, await redis(redisUrl, "GET", "note")];
}

export const serverPid = (folder) => Number.parseInt(readFileSync(join(folder, "process"), "utf8"), 10);
