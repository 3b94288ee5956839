import { randomUUID } from "node:crypto";
import { redis } from "@/lib/platform/redis";

// Codes wait in their worker's memory, so each worker tells Health through Redis how many are late.

export const LATE_SECONDS = 5;
const KEY = "codes:late";
/** A worker that has died tells nothing more. */
const FRESH_MS = 5000;

const worker = randomUUID();
let told = 0;

export async function noteLateCodes(count: number): Promise<void> {
  if (count > 0)
    await Promise.all([
      redis().hset(KEY, worker, JSON.stringify({ count, at: Date.now() })),
      redis().pexpire(KEY, FRESH_MS),
    ]);
  else if (told > 0) await redis().hdel(KEY, worker);
  told = count;
}

export async function countLateCodes(): Promise<number> {
  const notes: { count: number; at: number }[] = (await redis().hvals(KEY)).map((note) => JSON.parse(note));
  return notes.reduce((sum, { count, at }) => (at > Date.now() - FRESH_MS ? sum + count : sum), 0);
}
