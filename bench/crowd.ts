import { randomBytes, randomInt } from "node:crypto";
import { sealData } from "iron-session";
import { cookieName, SESSION_SECONDS } from "@/lib/accounts/sessions/cookie";
import { demoShoppers } from "@/lib/demo/shoppers";
import { config } from "@/lib/platform/config";
import { redis } from "@/lib/platform/redis";

const SEALS_AT_ONCE = 500;

/** The cookies of new shoppers, in no order, as a crowd's accounts are scattered over the indexes. */
export async function newCrowd(count: number): Promise<string[]> {
  const keyed: [number, string][] = [];
  for await (const chunk of demoShoppers(count))
    for (const { cookie } of chunk) keyed.push([randomInt(2 ** 40), cookie]);
  return keyed.sort(([a], [b]) => a - b).map(([, cookie]) => cookie);
}

export function userIdOf(cookie: string): number {
  return Number.parseInt(cookie.slice(cookie.indexOf("=") + 1), 10);
}

/** The same shoppers as the textbook logs them in: an iron-session cookie, which names a session in Redis. */
export async function textbookCrowd(crowd: string[]): Promise<string[]> {
  const logIn = async (cookie: string): Promise<string> => {
    const id = randomBytes(18).toString("base64url");
    await redis().set(`textbook:session:${id}`, userIdOf(cookie));
    return `${cookieName()}=${await sealData({ id }, { password: config().SESSION_SECRET, ttl: SESSION_SECONDS })}`;
  };
  const cookies: string[] = [];
  for (let from = 0; from < crowd.length; from += SEALS_AT_ONCE)
    cookies.push(...(await Promise.all(crowd.slice(from, from + SEALS_AT_ONCE).map(logIn))));
  return cookies;
}

export function addressOf(index: number): string {
  return `172.${16 + ((index >> 16) & 15)}.${(index >> 8) & 255}.${index & 255}`;
}
