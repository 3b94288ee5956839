import { createHmac, randomBytes } from "node:crypto";
import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { once } from "@/lib/base/once";
import { config } from "@/lib/platform/config";
import { packagePath } from "@/lib/platform/paths";

const COST = 10;
/** Each has a heap of its own. */
const MAX_THREADS = 8;
/** More than all the other posts that the front server has under way, so neither they nor the queue's hear "busy". */
const OUTSIDE_THE_QUEUE = 24;

/** A hash that no password matches, and that takes as long to check as any other. */
export const NO_PASSWORD = `$2b$${COST}$${".".repeat(53)}`;

/** All workers together have about a thread for each core. */
function threads(): number {
  return Math.min(MAX_THREADS, Math.ceil(availableParallelism() / config().WORKERS));
}

/** How many logins and registrations under way keep every thread busy, while a wave of others waits for MySQL. */
export function passwordSlots(): number {
  return 8 * threads();
}

const hashing = once("passwordHashing", () => ({
  pending: 0,
  pool: new Piscina({
    filename: packagePath("dist/server/password-worker.js"),
    minThreads: 1,
    maxThreads: threads(),
    idleTimeout: 60_000,
    // Or a task that finds every thread taken goes to the back, again and again.
    stricterFIFO: true,
    // Buying and pages go first. Any lower, and a busy machine would let nobody in. Only Linux can lower one thread.
    niceIncrement: process.platform === "linux" ? 4 : 0,
  }),
}));

export function isHashingFull(): boolean {
  return hashing().pending >= passwordSlots() + OUTSIDE_THE_QUEUE;
}

async function inPool<T>(name: "hash" | "compare", task: object): Promise<T | "busy"> {
  if (isHashingFull()) return "busy";
  hashing().pending++;
  try {
    return await hashing().pool.run(task, { name });
  } finally {
    hashing().pending--;
  }
}

// bcrypt reads only 72 bytes, so it gets a digest. Keyed, so that leaked lists of plain SHA-256 are no help.
function digestOf(password: string): string {
  return createHmac("sha256", "seckill password").update(password.normalize("NFKC")).digest("base64");
}

export async function hashPassword(password: string): Promise<{ passwordHash: string } | "busy"> {
  const passwordHash = await inPool<string>("hash", { digest: digestOf(password), cost: COST });
  return passwordHash === "busy" ? "busy" : { passwordHash };
}

export async function checkPassword(password: string, stored: string): Promise<"right" | "wrong" | "busy"> {
  const matches = await inPool<boolean>("compare", { digest: digestOf(password), stored });
  if (matches === "busy") return "busy";
  return matches ? "right" : "wrong";
}

/** 96 random bits, in groups that are easy to read out. */
export function generatePassword(): string {
  return Array.from({ length: 4 }, () => randomBytes(3).toString("hex")).join("-");
}
