import { stripVTControlCharacters } from "node:util";
import { LRUCache } from "lru-cache";
import { type Logger, pino } from "pino";
import { once } from "@/lib/base/once";
import { config } from "./config";
import { redact } from "./redact";

const QUIET_MS = 10_000;
/** Visitors can word some of Next.js's complaints, so no two need be alike. */
const MAX_CONSOLE_LINES = 20;
const MAX_FRAMES = 8;

// Not the whole error: drivers attach the failed command, with users' data in it.
function describe(error: unknown): string {
  if (error instanceof Error) return `${error.name}: ${error.message.trim()}`;
  return typeof error === "object" ? "[object]" : String(error);
}

function safe(value: unknown): unknown {
  return value instanceof Error || typeof value === "string" ? redact(describe(value)) : value;
}

// Standard output belongs to the commands' results.
export const log = once(
  "log",
  (): Logger =>
    pino(
      {
        level: config().LOG_LEVEL,
        timestamp: pino.stdTimeFunctions.isoTime,
        serializers: { msg: safe },
        formatters: {
          level: (level) => ({ level }),
          log: (fields) =>
            Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, safe(value)])),
        },
      },
      pino.destination({ fd: 2, sync: true }),
    ),
);

const recentlyLogged = once("recentlyLogged", () => new LRUCache<string, true>({ max: 500, ttl: QUIET_MS }));

/** For trouble that repeats with every request or tick: one line per message every 10 s. */
export function logTrouble(message: string, error?: unknown): void {
  if (recentlyLogged().has(message)) return;
  recentlyLogged().set(message, true);
  log().warn(error === undefined ? {} : { error: describe(error) }, message);
}

/** From now on, what Next.js, Node and the program's progress notes print goes to the log. */
export function captureConsole(): void {
  const recent = new LRUCache<string, true>({ max: MAX_CONSOLE_LINES, ttl: QUIET_MS, ttlAutopurge: true });
  const write = (...parts: unknown[]): void => {
    const text = stripVTControlCharacters(parts.map(describe).join(" ")).replace(/^[\s•⨯⚠]+/, "");
    if (!text || recent.has(text) || recent.size >= MAX_CONSOLE_LINES) return;
    recent.set(text, true);
    const error = parts.find((part): part is Error & { digest?: string } => part instanceof Error);
    const frames = error?.stack?.match(/(?<=^ +at ).*:\d+:\d+\)?$/gm)?.slice(0, MAX_FRAMES);
    log()[error ? "error" : "warn"]({ digest: error?.digest, frames }, text);
  };
  Object.assign(console, { error: write, warn: write });
}
