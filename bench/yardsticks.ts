import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cookieName } from "@/lib/accounts/sessions/cookie";
import { config } from "@/lib/platform/config";
import { identity } from "@/lib/platform/identity";
import { mysqlAddress } from "@/lib/platform/mysql/url";
import { packagePath } from "@/lib/platform/paths";
import { freePort } from "@/tests/support/program";
import { until } from "@/tests/support/sales";

export type Yardstick = { url: string; pid: number; stop: () => Promise<unknown> };

const NEXT = packagePath("node_modules", "next", "dist", "bin", "next");
const TEXTBOOK = packagePath("bench", "textbook");
const PRODUCTION = { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" } as const;

async function startServer(args: string[], env: Record<string, string> = {}): Promise<Yardstick> {
  const port = await freePort();
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...PRODUCTION, ...env, PORT: String(port) },
    stdio: ["ignore", "ignore", "inherit"],
  });
  process.once("exit", () => child.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${url}/api/seckill`).catch(() => undefined), 60_000);
  return {
    url,
    pid: child.pid as number,
    stop: () => (child.kill("SIGKILL") ? once(child, "exit") : Promise.resolve()),
  };
}

export function startFloor(): Promise<Yardstick> {
  return startServer(["--import", "tsx", packagePath("bench", "floor.ts")]);
}

export function startUncachedPages(): Promise<Yardstick> {
  return startServer(["--import", "tsx", packagePath("bench", "uncached-pages.ts")]);
}

export function startTextbook(): Promise<Yardstick> {
  execFileSync(process.execPath, [NEXT, "build", TEXTBOOK], {
    env: { ...process.env, ...PRODUCTION },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const settings = {
    mysql: { ...mysqlAddress(config().DATABASE_URL), connectionLimit: 16 },
    redisSocket: new URL(config().REDIS_URL).searchParams.get("socket"),
    keyPrefix: `seckill:${identity().shopId}:`,
    cookieName: cookieName(),
    password: config().SESSION_SECRET,
  };
  return startServer([NEXT, "start", TEXTBOOK, "-H", "127.0.0.1", "--keepAliveTimeout", "120000"], {
    TEXTBOOK: JSON.stringify(settings),
  });
}
