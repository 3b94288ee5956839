import { randomInt } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OperatorError } from "@/lib/base/operator-error";
import { privateFolder, socketFolder } from "./folders";
import { type Holder, type HomeLock, type ServerUrls, tryLock } from "./home-lock";
import { type KeptServer, keepRunning } from "./keep-running";
import { startMysql } from "./mysql";
import { startRedis } from "./redis";

const WAIT_FOR_HOME_MS = 120_000;

type Options = { home: string; mysql: boolean; redis: boolean; report: (line: string) => void };
type Role = NonNullable<Holder["role"]>;

export type PrivateServers = ServerUrls & { stop(): Promise<void> };

/** Runs a shop's own MySQL and Redis, on sockets that only this user can reach, until `stop`. */
export function startPrivateServers(options: Options): Promise<PrivateServers> {
  return obtain("shop", options);
}

/** For a command: the servers of the shop that runs on this home, or else its own, until `stop`. */
export function usePrivateServers(options: Options): Promise<PrivateServers> {
  return obtain("command", options);
}

async function obtain(role: Role, options: Options): Promise<PrivateServers> {
  if (!options.mysql && !options.redis) return { stop: async () => {} };
  if (process.platform === "win32") {
    throw new OperatorError("On Windows, run the shop inside WSL, or set DATABASE_URL and REDIS_URL.");
  }
  const home = await privateFolder(options.home);
  const lockFolder = await socketFolder(home);
  const deadline = Date.now() + WAIT_FOR_HOME_MS;
  let awaitedPid: number | undefined;
  while (Date.now() < deadline) {
    const attempt = await tryLock(lockFolder);
    if ("lock" in attempt) return run(role, { ...options, home }, attempt.lock);

    const { rival } = attempt;
    if (rival.role === "shop" && role === "shop") {
      throw new OperatorError(
        `A shop is already running on ${home} (process ${rival.pid}). Stop it first, or give this one another SECKILL_HOME.`,
      );
    }
    // Only a shop's servers are shared: a command's would stop under whoever had joined them.
    if (rival.role === "shop" && rival.urls) return attach(rival.urls, options);
    if (rival.pid && rival.pid !== awaitedPid) {
      awaitedPid = rival.pid;
      options.report(`Waiting for process ${rival.pid}, which is using ${home}`);
    }
    await sleep(randomInt(50, 200));
  }
  const other = awaitedPid ? `Process ${awaitedPid}` : "Another process";
  throw new OperatorError(`${other} is still using ${home}. Try again when it has finished.`);
}

function attach({ databaseUrl, redisUrl }: ServerUrls, options: Options): PrivateServers {
  const missing =
    (options.mysql && !databaseUrl && "DATABASE_URL") || (options.redis && !redisUrl && "REDIS_URL");
  if (missing) {
    throw new OperatorError(
      `The shop on ${options.home} runs with ${missing} set. Set it for this command too.`,
    );
  }
  return {
    databaseUrl: options.mysql ? databaseUrl : undefined,
    redisUrl: options.redis ? redisUrl : undefined,
    stop: async () => {},
  };
}

async function run(role: Role, options: Options, lock: HomeLock): Promise<PrivateServers> {
  const { home, report } = options;
  const { pid } = process;
  const running: KeptServer[] = [];
  const keep = async (name: string, start: typeof startMysql) => {
    const folder = join(home, name.toLowerCase());
    const server = await keepRunning(name, () => start({ folder, report }), report);
    running.push(server);
    return server.url;
  };
  const stop = async () => {
    // Without a role, so that whoever comes now waits for the home instead of joining or giving up.
    lock.announce({ pid });
    await Promise.all(running.map((server) => server.stop()));
    await lock.release();
  };

  lock.announce({ role, pid });
  try {
    const urls = {
      databaseUrl: options.mysql ? await keep("MySQL", startMysql) : undefined,
      redisUrl: options.redis ? await keep("Redis", startRedis) : undefined,
    };
    lock.announce({ role, pid, urls });
    return { ...urls, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
