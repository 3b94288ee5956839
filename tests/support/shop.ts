import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { createConnection } from "mysql2/promise";
import { loadIdentity } from "@/lib/platform/identity";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { mysqlAddress } from "@/lib/platform/mysql/url";
import { connectRedis, redis } from "@/lib/platform/redis";
import { type Env, seckill, startInstance } from "./program";

/** The URL of a new, empty database on the test server. */
export async function newDatabase() {
  const url = new URL(process.env.TEST_DATABASE_URL as string);
  const name = `test_${randomBytes(6).toString("hex")}`;
  const connection = await createConnection(mysqlAddress(url.href));
  await connection.query(`CREATE DATABASE ${name}`);
  await connection.end();
  url.pathname = `/${name}`;
  return url.href;
}

/** The settings of a shop that does not exist yet. */
export async function newShopEnv(env: Env = {}): Promise<Env> {
  return {
    DATABASE_URL: await newDatabase(),
    REDIS_URL: process.env.TEST_REDIS_URL,
    SESSION_SECRET: randomBytes(24).toString("hex"),
    SECKILL_HOME: join(process.env.TEST_FOLDER as string, randomBytes(6).toString("hex")),
    TRUST_PROXY: "loopback",
    ...env,
  };
}

type Options = { instances?: number; demo?: boolean; env?: Env };

export type Shop = Awaited<ReturnType<typeof launchShop>>;

/** A new shop, with each instance on a port of its own. */
export async function launchShop({ instances: count = 2, demo = false, env: extra }: Options = {}) {
  const env = await newShopEnv(extra);
  const instances = await Promise.all(
    Array.from({ length: count }, () => startInstance(env, [demo ? "--demo" : "--no-demo"])),
  );
  const urls = instances.map((instance) => instance.url);
  return {
    env,
    instances,
    urls,
    /** The instances in turn. */
    url: (turn = 0) => urls[turn % urls.length] as string,
    run: (...args: string[]) => seckill(args, env),
    stop: async () => void (await Promise.all(instances.map((instance) => instance.stop()))),
  };
}

/** Points this process's own lib/ at a shop, to set scenes and read results. A process can do so once. */
export async function connectTo(env: Env) {
  Object.assign(
    process.env,
    Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined)),
  );
  await loadIdentity();
  await connectRedis();
}

export async function disconnect() {
  redis().disconnect();
  await Promise.all([shopDb().$disconnect(), saleDb().$disconnect()]);
}

/** launchShop, with this process connected to it. */
export async function startShop(options?: Options): Promise<Shop> {
  const shop = await launchShop(options);
  await connectTo(shop.env);
  return { ...shop, stop: () => disconnect().then(shop.stop) };
}
