import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OperatorError } from "@/lib/base/operator-error";
import { type PrivateServers, usePrivateServers } from "@/lib/local/private-servers";
import { NO_SHOP_ADVICE } from "@/lib/ops/backup/backup";
import { type GivenConfig, parseConfig } from "@/lib/platform/config";
import { createShop, loadIdentity } from "@/lib/platform/identity";
import { MIN_CONNECTIONS_PER_WORKER, planBudget } from "@/lib/platform/mysql/connection-budget";
import { checkMigrated, migrate, shopExists } from "@/lib/platform/mysql/migrate";
import { inspectServer } from "@/lib/platform/mysql/server";
import { connectRedis } from "@/lib/platform/redis";

/** Progress goes to standard error: standard output belongs to the commands' results. */
export function report(line: string): void {
  console.error(`• ${line}`);
}

async function generatedSecret(home: string): Promise<string> {
  const file = join(home, "session-secret");
  const draft = `${file}.${process.pid}`;
  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeFile(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
  // A link appears whole or not at all, and never replaces the secret of an earlier or a rival start.
  await link(draft, file).catch((error) => {
    if (error.code !== "EEXIST") throw error;
  });
  await rm(draft);
  return (await readFile(file, "utf8")).trim();
}

/** How to connect to the MySQL servers, and how many connections they have room for. */
async function databaseSettings(given: GivenConfig, databaseUrl: string): Promise<Record<string, string>> {
  const shop = await inspectServer(databaseUrl, "DATABASE_URL");
  const sale = given.SALE_DATABASE_URL
    ? await inspectServer(given.SALE_DATABASE_URL, "SALE_DATABASE_URL")
    : shop;
  const allowed = Math.min(shop.maxConnections, sale.maxConnections);
  const budget = planBudget(allowed, { connections: given.DATABASE_CONNECTIONS, workers: given.WORKERS });
  if (budget.workers === 0) {
    throw new OperatorError(
      `MySQL allows only ${allowed} connections. A worker needs ${MIN_CONNECTIONS_PER_WORKER}, and commands a few more: raise max_connections, or this user's own limit.`,
    );
  }
  return {
    DATABASE_URL: shop.url,
    SALE_DATABASE_URL: sale.url,
    DATABASE_CONNECTIONS: String(budget.connections),
    WORKERS: String(budget.workers),
  };
}

/** Fills in the settings that the operator left out, for this process and its workers, while `work` runs. */
export async function withServers<T>(
  given: GivenConfig,
  obtain: typeof usePrivateServers,
  work: () => Promise<T>,
): Promise<T> {
  const home = given.SECKILL_HOME;
  const servers: PrivateServers = await obtain({
    home,
    mysql: !given.DATABASE_URL,
    redis: !given.REDIS_URL,
    report,
  });
  try {
    Object.assign(process.env, {
      ...(await databaseSettings(given, given.DATABASE_URL ?? (servers.databaseUrl as string))),
      REDIS_URL: given.REDIS_URL ?? servers.redisUrl,
      SESSION_SECRET: given.SESSION_SECRET ?? (await generatedSecret(home)),
    });
    return await work();
  } finally {
    await servers.stop();
  }
}

/** Migrates, and makes the shop if the database has none. */
export async function prepareShop(): Promise<void> {
  await migrate(report);
  await createShop();
}

export async function connectShop(): Promise<void> {
  if (!(await loadIdentity()).secretMatches) {
    throw new OperatorError(
      "SESSION_SECRET is not this shop's. Give every instance the same one; a generated secret is in the file session-secret in the first instance's SECKILL_HOME.\n" +
        "To change it on purpose, which logs everybody out: stop all instances, and run `seckill secret adopt` with the new SESSION_SECRET.",
    );
  }
  await connectRedis();
}

function noShop(place: string): OperatorError {
  return new OperatorError(
    `There is no shop in ${place}. ${NO_SHOP_ADVICE} To make a new shop, run \`seckill start\`.`,
  );
}

/** Refuses where the private MySQL has never run, because starting it would make a database. */
export function withExistingServers<T>(work: () => Promise<T>): Promise<T> {
  const given = parseConfig(process.env);
  if (!given.DATABASE_URL && !existsSync(join(given.SECKILL_HOME, "mysql", "data")))
    throw noShop(given.SECKILL_HOME);
  return withServers(given, usePrivateServers, work);
}

export async function checkShop(): Promise<void> {
  if (!(await shopExists())) throw noShop("this database");
  await checkMigrated();
}

/** For the commands that work beside a running shop, or on a stopped one. */
export function withShop<T>(work: () => Promise<T>): Promise<T> {
  return withExistingServers(async () => {
    await checkShop();
    await connectShop();
    return work();
  });
}

/** For the commands that set a shop up, which may come before its first start. */
export function withShopOrNew<T>(work: () => Promise<T>): Promise<T> {
  const given = parseConfig(process.env);
  return withServers(given, usePrivateServers, async () => {
    if (await shopExists()) await checkShop();
    else {
      report(
        `There is no shop in ${given.DATABASE_URL ? "this database" : given.SECKILL_HOME} yet, so this makes a new one`,
      );
      await prepareShop();
    }
    await connectShop();
    return work();
  });
}
