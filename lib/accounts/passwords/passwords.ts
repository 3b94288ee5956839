import { createHmac, randomBytes } from "node:crypto";
import { Piscina } from "piscina";
import { once } from "@/lib/base/once";
import { packagePath } from "@/lib/platform/paths";

const COST = 10;
/** Whoever would wait longer is told "busy" at once. */
const MAX_WAIT_MS = 2500;
const MAX_PENDING = 32;
const ALWAYS_TAKEN = 6;

/** A hash that no password matches, and that takes as long to check as any other. */
export const NO_PASSWORD = `$2b$${COST}$${".".repeat(53)}`;

const hashing = once("passwordHashing", () => ({
  pending: 0,
  /** How long a hash has lately taken. It grows when buying takes the cores. */
  paceMs: 0,
  lastDoneAt: 0,
  pool: new Piscina({
    filename: packagePath("dist/server/password-worker.js"),
    minThreads: 1,
    maxThreads: 1,
    // Buying goes first. Only Linux can lower the priority of one thread alone.
    niceIncrement: process.platform === "linux" ? 5 : 0,
  }),
}));

export function isHashingFull(): boolean {
  const { pending, paceMs } = hashing();
  return pending >= MAX_PENDING || (pending >= ALWAYS_TAKEN && pending * paceMs > MAX_WAIT_MS);
}

async function inPool<T>(name: "hash" | "compare", task: object): Promise<T | "busy"> {
  if (isHashingFull()) return "busy";
  const state = hashing();
  const askedAt = Date.now();
  state.pending++;
  try {
    return await state.pool.run(task, { name });
  } finally {
    state.pending--;
    state.paceMs += (Date.now() - Math.max(askedAt, state.lastDoneAt) - state.paceMs) / 4;
    state.lastDoneAt = Date.now();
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
