import { LRUCache } from "lru-cache";
import { type Logger, pino } from "pino";
import { once } from "@/lib/base/once";
import { config } from "./config";

// Standard output belongs to the commands' results.
export const log = once(
  "log",
  (): Logger =>
    pino(
      {
        level: config().LOG_LEVEL,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (level) => ({ level }) },
      },
      pino.destination({ fd: 2, sync: true }),
    ),
);

const recentlyLogged = once("recentlyLogged", () => new LRUCache<string, true>({ max: 500, ttl: 10_000 }));

/** For trouble that repeats with every request or tick: one line per message every 10 s. */
export function logTrouble(message: string, error?: unknown): void {
  if (recentlyLogged().has(message)) return;
  recentlyLogged().set(message, true);
  log().warn(error === undefined ? {} : { error: describe(error) }, message);
}

// Not the whole error: drivers attach the failed command, with users' data in it.
function describe(error: unknown): string {
  return error instanceof Error ? `${error.name}: ${error.message.trim().slice(0, 500)}` : String(error);
}
