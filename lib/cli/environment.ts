import { randomBytes } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OperatorError } from "@/lib/base/operator-error";
import { type GivenConfig, parseConfig } from "@/lib/infra/config";
import { migrate } from "@/lib/infra/migrate";
import { connectRedis } from "@/lib/infra/redis";
import { createShop, loadIdentity } from "@/lib/infra/settings";
import { type PrivateServers, usePrivateServers } from "@/lib/local/private-servers";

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
      DATABASE_URL: given.DATABASE_URL ?? servers.databaseUrl,
      REDIS_URL: given.REDIS_URL ?? servers.redisUrl,
      SESSION_SECRET: given.SESSION_SECRET ?? (await generatedSecret(home)),
    });
    return await work();
  } finally {
    await servers.stop();
  }
}

/** Migrates, makes the shop if the database has none, and connects. */
export async function openShop(): Promise<void> {
  await migrate();
  await createShop();
  if (!(await loadIdentity()).secretMatches) {
    throw new OperatorError(
      "SESSION_SECRET is not this shop's. Give every instance the same one; a generated secret is in the file session-secret in the first instance's SECKILL_HOME.\n" +
        "To change it on purpose, which logs everybody out: stop all instances, and run `seckill secret adopt` with the new SESSION_SECRET.",
    );
  }
  await connectRedis();
}

/** For the commands that work beside a running shop, or on a stopped one. */
export function withShop<T>(work: () => Promise<T>): Promise<T> {
  return withServers(parseConfig(process.env), usePrivateServers, async () => {
    await openShop();
    return work();
  });
}
