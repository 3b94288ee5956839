import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { parse, serialize } from "cookie";
import { LRUCache } from "lru-cache";
import { cookieName, cookieOptions } from "@/lib/accounts/sessions/cookie";
import { derivedSecret } from "@/lib/platform/identity";
import { redis } from "@/lib/platform/redis";

// A place in the queue for passwords is a signed time. Its holder keeps it in a cookie, so any worker can honour it.

/** Each answer renews the cookie. A person who resends a form by hand needs this long. */
const COOKIE_SECONDS = 120;
const LIFE_MS = 30 * 60_000;
/**
 * An IP address gets this many places at their true time, and then two a second, dated ahead. So a flood from one
 * address falls behind everybody else, and a campus is served in full.
 */
const PLACES_AT_ONCE = 300;
const SPACING_MICROS = 500_000;

/** `order` is a time in microseconds: that of first arrival, unless the address has had its share. */
export type Place = { id: string; order: number; endsAt: number };

const latestOrders = new LRUCache<string, number>({ max: 20_000 });
let clockMicros = 0;

export function newPlace(address: string): Place {
  clockMicros = Math.max(clockMicros + 1, Date.now() * 1000);
  const latest = Math.max(latestOrders.get(address) ?? 0, clockMicros - PLACES_AT_ONCE * SPACING_MICROS);
  // A place that is dated this far ahead ends before its time comes.
  const paced = Math.min(latest + SPACING_MICROS, clockMicros + LIFE_MS * 1000);
  latestOrders.set(address, paced);
  const order = Math.max(clockMicros, paced);
  return { id: randomBytes(12).toString("base64url"), order, endsAt: Date.now() + LIFE_MS };
}

function name(): string {
  return `${cookieName()}_place`;
}

function signed(text: string): string {
  return `${text}.${createHmac("sha256", derivedSecret("places")).update(text).digest("base64url")}`;
}

export function placeCookie({ id, order, endsAt }: Place): string {
  const value = signed([id, order, endsAt, Date.now() + COOKIE_SECONDS * 1000].join("."));
  return serialize(name(), value, { ...cookieOptions(), maxAge: COOKIE_SECONDS });
}

export function placeIn(cookieHeader = ""): Place | undefined {
  const value = parse(cookieHeader)[name()];
  if (!value) return undefined;
  const fields = value.split(".", 4);
  const [given, wanted] = [Buffer.from(value), Buffer.from(signed(fields.join(".")))];
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) return undefined;
  const [id = "", order, endsAt, cookieEndsAt] = fields;
  const isOpen = Date.now() < Math.min(Number(endsAt), Number(cookieEndsAt));
  return isOpen ? { id, order: Number(order), endsAt: Number(endsAt) } : undefined;
}

/** While Redis cannot say, the holder waits on: `spend` has the last word. */
export async function isSpent({ id }: Place): Promise<boolean> {
  const found = await redis()
    .exists(`place:${id}`)
    .catch(() => 0);
  return found > 0;
}

/** True only once for a place, on whichever worker. */
export async function spend({ id }: Place): Promise<boolean> {
  return (await redis().set(`place:${id}`, 1, "PX", LIFE_MS, "NX")) === "OK";
}
