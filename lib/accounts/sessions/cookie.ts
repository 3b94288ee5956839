import Iron from "@hapi/iron";
import { sealData } from "iron-session";
import { LRUCache } from "lru-cache";
import { once } from "@/lib/base/once";
import { config, publicUrl } from "@/lib/platform/config";
import { identity } from "@/lib/platform/identity";

export const SESSION_SECONDS = 30 * 24 * 3600;
const MAX_SEAL_LENGTH = 1000;

export type SessionId = { userId: number; token: string };

/** Browsers share cookies between the ports of a host, so shops side by side need different names. */
export function cookieName(): string {
  return `seckill_${identity().shopId}`;
}

export function cookieOptions(): {
  httpOnly: true;
  sameSite: "lax";
  secure: boolean;
  path: "/";
  maxAge: number;
} {
  return {
    httpOnly: true,
    sameSite: "lax",
    secure: publicUrl().startsWith("https:"),
    path: "/",
    maxAge: SESSION_SECONDS,
  };
}

// Unsealing costs about as much as all the rest of a purchase. The sale page's own calls fill this before the start.
const unsealed = once("unsealedCookies", () => new LRUCache<string, SessionId>({ max: 150_000 }));

export function sealSession({ userId, token }: SessionId): Promise<string> {
  return sealData({ id: `${userId}.${token}` }, { password: config().SESSION_SECRET, ttl: SESSION_SECONDS });
}

function sealIn(cookieHeader: string): string | undefined {
  const prefix = `${cookieName()}=`;
  const start = cookieHeader.indexOf(prefix);
  if (start < 0) return undefined;
  const end = cookieHeader.indexOf(";", start);
  return cookieHeader.slice(start + prefix.length, end < 0 ? undefined : end);
}

async function unseal(seal: string): Promise<SessionId | undefined> {
  // An iron-session cookie is an Iron seal and a version. iron-session's own way, WebCrypto, takes four times the CPU.
  const ironSeal = decodeURIComponent(seal).replace(/~2$/, "");
  const data: { id?: string } = await Iron.unseal(ironSeal, config().SESSION_SECRET, Iron.defaults);
  const [userId, token] = data.id?.split(".") ?? [];
  if (!token) return undefined;
  const session = { userId: Number(userId), token };
  // A copy, because a slice would keep the whole header alive.
  unsealed().set(Buffer.from(seal, "latin1").toString("latin1"), session);
  return session;
}

/** The session that a Cookie header names. Whether it is still open is for Redis to say. */
export function sessionIn(
  cookieHeader: string | null | undefined,
): SessionId | undefined | Promise<SessionId | undefined> {
  const seal = cookieHeader ? sealIn(cookieHeader) : undefined;
  if (!seal || seal.length > MAX_SEAL_LENGTH) return undefined;
  return unsealed().get(seal) ?? unseal(seal).catch(() => undefined);
}
