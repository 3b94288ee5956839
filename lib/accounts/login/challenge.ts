import { randomInt } from "node:crypto";
import { type Challenge, createChallenge, verifySolution } from "altcha-lib";
import { deriveKey } from "altcha-lib/algorithms/pbkdf2";
import { isUsedUp, take } from "@/lib/accounts/throttle";
import { derivedSecret } from "@/lib/platform/identity";
import { redis } from "@/lib/platform/redis";
import { settings } from "@/lib/shop/settings";

// A proof of work in ALTCHA's format. The solver derives a thousand keys on average, the shop one, and none to check.

const ROUNDS_PER_KEY = 2000;
const MAX_KEYS = 2000;
/** A registration brings its solution along through the queue for passwords. */
const LIFE_SECONDS = 30 * 60;

export type Challenged = { refused: "challenge"; challenge: Challenge };

function secrets(): { hmacSignatureSecret: string; hmacKeySignatureSecret: string } {
  return {
    hmacSignatureSecret: derivedSecret("challenges").toString("hex"),
    hmacKeySignatureSecret: derivedSecret("challenge keys").toString("hex"),
  };
}

export function makeChallenge(): Promise<Challenge> {
  return createChallenge({
    ...secrets(),
    algorithm: "PBKDF2/SHA-256",
    cost: ROUNDS_PER_KEY,
    counter: randomInt(MAX_KEYS),
    deriveKey,
    expiresAt: new Date(Date.now() + LIFE_SECONDS * 1000),
  });
}

/** The challenge's nonce, if `payload` solves one of this shop's. */
async function solvedNonce(payload: string): Promise<string | undefined> {
  try {
    const { challenge, solution } = JSON.parse(Buffer.from(payload, "base64").toString());
    const { verified } = await verifySolution({ ...secrets(), challenge, solution, deriveKey });
    return verified ? challenge.parameters.nonce : undefined;
  } catch {
    return undefined;
  }
}

async function spendSolution(payload: string): Promise<boolean> {
  const nonce = await solvedNonce(payload);
  return nonce !== undefined && (await redis().set(`solved:${nonce}`, 1, "EX", LIFE_SECONDS, "NX")) === "OK";
}

/** A challenge, unless the caller has solved one, or their IP address still has a free try. */
export async function challengeIfDue(
  free: "freeCodes" | "freeRegistrations",
  address: string,
  solution: string | undefined,
): Promise<Challenged | undefined> {
  if (solution && (await spendSolution(solution))) return undefined;
  if (!(await settings()).alwaysChallenge && !(await take([[free, address]]))) return undefined;
  return { refused: "challenge", challenge: await makeChallenge() };
}

/**
 * Whether a registration form that has just been opened should solve one. Forms are counted, so that a campus which
 * opens them together is challenged before the queue for passwords, and not at its head.
 */
export async function formNeedsChallenge(address: string): Promise<boolean> {
  return (
    (await settings()).alwaysChallenge ||
    (await isUsedUp(["freeRegistrations", address])) ||
    (await take([["freeForms", address]])) !== undefined
  );
}
