import { createHmac, randomBytes } from "node:crypto";
import type { Contact } from "@/lib/base/contact";
import { CODE_MINUTES, type CodeDelivery } from "@/lib/base/login-wire";
import type { Locale } from "@/lib/i18n/locales";
import { derivedSecret } from "@/lib/platform/identity";
import { redis } from "@/lib/platform/redis";

// The digits are a keyed hash of a random seed, and only the seed is stored. So Redis alone cannot tell them, and a
// code that is asked for again has the same digits, whichever of its messages arrives first.

const LIFE_SECONDS = CODE_MINUTES * 60;

export type Code = { loginId: string; contact: Contact; locale: Locale; seed: string };

export function newCode(contact: Contact, locale: Locale): Code {
  const random = (): string => randomBytes(18).toString("base64url");
  return { loginId: random(), contact, locale, seed: random() };
}

export function digitsOf({ seed }: Code): string {
  const digest = createHmac("sha256", derivedSecret("login codes")).update(seed).digest();
  return String(digest.readUIntBE(0, 6) % 1_000_000).padStart(6, "0");
}

export async function storeCode(code: Code): Promise<void> {
  await redis().set(`code:${code.loginId}`, JSON.stringify(code), "EX", LIFE_SECONDS);
}

/** Gives it its whole life again. False if it was used meanwhile. */
export async function renewCode({ loginId }: Code): Promise<boolean> {
  await redis().del(`code-delivery:${loginId}`);
  return (await redis().expire(`code:${loginId}`, LIFE_SECONDS)) === 1;
}

export async function readCode(loginId: string): Promise<Code | undefined> {
  return JSON.parse((await redis().get(`code:${loginId}`)) ?? "null") ?? undefined;
}

/** True for one caller only. */
export async function removeCode({ loginId }: Code): Promise<boolean> {
  return (await redis().del(`code:${loginId}`)) === 1;
}

export async function noteDelivery(loginId: string, delivery: CodeDelivery): Promise<void> {
  await redis().set(`code-delivery:${loginId}`, delivery, "EX", LIFE_SECONDS);
}

export async function readDelivery(loginId: string): Promise<CodeDelivery> {
  return ((await redis().get(`code-delivery:${loginId}`)) ?? "waiting") as CodeDelivery;
}
