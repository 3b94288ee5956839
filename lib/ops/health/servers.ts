import type { PrismaClient } from "@/lib/platform/generated/client";
import { databaseUrl } from "@/lib/platform/mysql/connection";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { probeRedis } from "@/lib/platform/redis";
import { waitAtMost } from "@/lib/platform/wait-at-most";

/** An outage is when the signs are wanted most, so none is waited for longer. */
const PATIENCE_MS = 1500;

export type Database = { name: string; db: PrismaClient };

/** `down` names the servers that do not answer. */
export type Servers = { mysqlUp: boolean; redisUp: boolean; down: string[] };

/** Undefined if the reading fails or is late. */
export function inTime<T>(reading: Promise<T>): Promise<T | undefined> {
  return waitAtMost(PATIENCE_MS, reading).catch(() => undefined);
}

/** Two are told apart by their settings, because their addresses are private. */
export function databases(): Database[] {
  if (databaseUrl("shop") === databaseUrl("sale")) return [{ name: "MySQL", db: saleDb() }];
  return [
    { name: "MySQL (DATABASE_URL)", db: shopDb() },
    { name: "MySQL (SALE_DATABASE_URL)", db: saleDb() },
  ];
}

export async function probeServers(): Promise<Servers> {
  const [redisAnswer, ...mysqlAnswers] = await Promise.all([
    inTime(probeRedis()),
    ...databases().map(({ db }) => inTime(db.$queryRaw`SELECT 1`)),
  ]);
  const mysqlDown = databases().flatMap(({ name }, index) => (mysqlAnswers[index] ? [] : name));
  const redisUp = redisAnswer !== undefined;
  return { mysqlUp: mysqlDown.length === 0, redisUp, down: redisUp ? mysqlDown : [...mysqlDown, "Redis"] };
}
