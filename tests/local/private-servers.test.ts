import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startPrivateServers, usePrivateServers } from "@/lib/local/private-servers";
import {
  readNotes,
  redis,
  removeSocketFolders,
  socketOf,
  sql,
  temporaryFolder,
  untilTestEnds,
  writeNote,
} from "./clients";

const both = { mysql: true, redis: true, report() {} };
const start = (home, options = {}) => untilTestEnds(startPrivateServers({ home, ...both, ...options }));
const use = (home, options = {}) => untilTestEnds(usePrivateServers({ home, ...both, ...options }));
const refusal = (message) => ({ name: "OperatorError", message: expect.stringContaining(message) });

test("two homes run side by side, closed to other users, and each keeps its data over a restart", async () => {
  const short = join(temporaryFolder(), "home");
  mkdirSync(short, { mode: 0o755 });
  const long = join(temporaryFolder(), `a shop's 小店 ${"long ".repeat(25)}home`);
  onTestFinished(() => removeSocketFolders(long));
  const homes = [short, long];

  const first = await Promise.all(homes.map((home) => start(home)));
  for (const [index, servers] of first.entries()) {
    const { databaseUrl, redisUrl } = servers;
    await writeNote(servers, `秒杀 ⚡️🛒 ${index}`);
    const [settings] = await sql(
      databaseUrl,
      "SELECT @@innodb_flush_log_at_trx_commit AS flush, @@skip_networking AS noTcp, @@log_bin AS binlog",
    );
    expect(settings).toEqual({ flush: 1, noTcp: 1, binlog: 0 });
    expect(await redis(redisUrl, "INFO", "server")).toMatch(/^tcp_port:0\r$/m);
    for (const folder of [homes[index], dirname(socketOf(databaseUrl)), dirname(socketOf(redisUrl))]) {
      expect(statSync(folder).mode & 0o777).toBe(0o700);
    }
    await sql(databaseUrl, "CREATE DATABASE another");
    await servers.stop();
    await expect(sql(databaseUrl, "SELECT 1")).rejects.toThrow("ENOENT");
    await expect(redis(redisUrl, "PING")).rejects.toThrow();
  }

  for (const [index, home] of homes.entries()) {
    const again = await start(home);
    expect(again.databaseUrl).toBe(first[index].databaseUrl);
    expect(await readNotes(again)).toEqual([`秒杀 ⚡️🛒 ${index}`, `秒杀 ⚡️🛒 ${index}`]);
  }
});

test("a command joins a running shop's servers and leaves them running", async () => {
  const home = temporaryFolder();
  const shop = await start(home);
  const command = await use(home);
  await writeNote(command, "joined");
  await command.stop();
  expect(await readNotes(shop)).toEqual(["joined", "joined"]);
});

test("a command that needs a server which the shop does not run is told the setting", async () => {
  const home = temporaryFolder();
  expect((await start(home, { mysql: false })).databaseUrl).toBeUndefined();
  await expect(use(home)).rejects.toMatchObject(refusal("DATABASE_URL"));
});

test("of several starts on one home at once, one runs and the others are refused", async () => {
  const home = temporaryFolder();
  const results = await Promise.allSettled(Array.from({ length: 5 }, () => start(home, { mysql: false })));
  const refused = results.filter(({ status }) => status === "rejected").map(({ reason }) => reason);
  expect(refused).toMatchObject(Array(4).fill(refusal("already running")));
  expect(await redis(results.find(({ value }) => value).value.redisUrl, "PING")).toBe("PONG");
});

test("commands on a stopped shop take turns, and a start waits for them", async () => {
  const home = temporaryFolder();
  const count = async () => {
    const servers = await use(home, { mysql: false });
    return redis(servers.redisUrl, "INCR", "runs").finally(servers.stop);
  };
  expect((await Promise.all([count(), count(), count()])).sort()).toEqual([1, 2, 3]);

  const command = await use(home, { mysql: false });
  const report = vi.fn();
  const shop = start(home, { mysql: false, report });
  await expect.poll(() => report.mock.calls.join(), { timeout: 10_000 }).toContain("Waiting for process");
  await redis(command.redisUrl, "INCR", "runs");
  await command.stop();
  expect(await redis((await shop).redisUrl, "GET", "runs")).toBe("4");
});

test("a server that cannot start is explained by its log, and leaves the home free", async () => {
  const home = temporaryFolder();
  mkdirSync(join(home, "redis"));
  writeFileSync(join(home, "redis/appendonly.aof"), "not a log of commands\n");
  for (const _attempt of [1, 2]) {
    await expect(start(home, { mysql: false })).rejects.toMatchObject(refusal("Bad file format"));
  }
});

test("a home that is a file is refused by name", async () => {
  const home = join(temporaryFolder(), "file");
  writeFileSync(home, "");
  await expect(start(home)).rejects.toMatchObject(refusal(home));
});
