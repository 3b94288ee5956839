import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createConnection } from "mysql2/promise";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Relay } from "@/chaos/relay";
import { startRedis } from "@/lib/local/redis";
import { mysqlAddress, withParameters } from "@/lib/platform/mysql/url";
import { probeRedis } from "@/lib/platform/redis";
import { redis, socketOf } from "./local/clients";
import { freePort } from "./support/program";
import { makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShoppers } from "./support/shoppers";
import { startTcpMysql } from "./support/tcp-mysql";

// A managed failover: the name moves to another server, and the old primary stays up as a replica.

const folder = mkdtempSync(join(process.env.TEST_FOLDER, "failover-"));
const DATABASE_USER = "shop";

let shop: Shop;
let mysqls: Awaited<ReturnType<typeof startTcpMysql>>[];
let redises: Awaited<ReturnType<typeof startRedisOnPort>>[];
let relays: { mysql: Relay; redis: Relay };

async function startRedisOnPort(name: string) {
  const port = String(await freePort());
  const args = ["--port", port, "--bind", "127.0.0.1", "--repl-diskless-sync-delay", "0"];
  return { ...(await startRedis({ folder: join(folder, name), report() {}, args })), port };
}

beforeAll(async () => {
  mysqls = await Promise.all([startTcpMysql(), startTcpMysql()]);
  redises = [await startRedisOnPort("first"), await startRedisOnPort("second")];
  const [url] = await Promise.all(mysqls.map((mysql) => mysql.newUrl("", DATABASE_USER)));
  const overSocket = withParameters(url, { socket: socketOf(mysqls[0].adminUrl(url)) });
  relays = {
    mysql: await new Relay(overSocket, join(folder, "mysql.sock")).listen(),
    redis: await new Relay(redises[0].url, join(folder, "redis.sock")).listen(),
  };
  shop = await startShop({
    instances: 1,
    env: { DATABASE_URL: relays.mysql.url, REDIS_URL: relays.redis.url },
  });
});
afterAll(async () => {
  await shop?.stop();
  for (const relay of Object.values(relays)) relay.close();
  await Promise.all([...mysqls, ...redises].map((server) => server.stop()));
});

test("the shop leaves a Redis that became a replica", async () => {
  const [old, promoted] = redises;
  const [sale, [shopper]] = [await makeSale(shop), await makeShoppers(1)];
  await redis(promoted.url, "REPLICAOF", "127.0.0.1", old.port);
  await until(
    async () => (await redis(promoted.url, "INFO", "replication")).includes("master_link_status:up"),
    30_000,
  );
  await redis(promoted.url, "REPLICAOF", "NO", "ONE");
  await redis(old.url, "REPLICAOF", "127.0.0.1", promoted.port);
  relays.redis.pointAt(promoted.url);

  await until(async () => (await buy(shop.url(), shopper, sale)).code === "OK", 20_000);
  expect((await fetch(`${shop.url()}/readyz`)).status).toBe(200);
  // This process follows too, for the next test's shoppers.
  await until(() => probeRedis().catch(() => false));
});

test("the shop leaves a MySQL that became read-only", async () => {
  const [old, promoted] = mysqls;
  const [sale, [shopper]] = [await makeSale(shop), await makeShoppers(1)];
  await old.sql("SET GLOBAL read_only = 1");
  const [from, to] = await Promise.all(
    mysqls.map((mysql) =>
      createConnection({ ...mysqlAddress(mysql.adminUrl(relays.mysql.url)), dateStrings: true }),
    ),
  );
  await to.query("SET foreign_key_checks = 0");
  for (const [table] of (await from.query({ sql: "SHOW TABLES", rowsAsArray: true }))[0]) {
    await to.query((await from.query("SHOW CREATE TABLE ??", [table]))[0][0]["Create Table"]);
    const [rows] = await from.query({ sql: "SELECT * FROM ??", rowsAsArray: true }, [table]);
    if (rows.length > 0) await to.query("INSERT INTO ?? VALUES ?", [table, rows]);
  }
  await Promise.all([from.end(), to.end()]);
  relays.mysql.pointAt(promoted.adminUrl(relays.mysql.url));

  await until(async () => (await buy(shop.url(), shopper, sale)).code === "OK", 30_000);
  expect(await promoted.sql(`SELECT user_id FROM shop.reservation WHERE sale_id = ${sale.id}`)).toEqual([
    { user_id: shopper.id },
  ]);
  // The accounts too, or a block made on the new primary would never be heard of.
  await until(
    async () => (await old.sql("SHOW PROCESSLIST")).every(({ User }) => User !== DATABASE_USER),
    30_000,
  );
});
