import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, request } from "undici";
import type { MeAnswer, ReservationSummary } from "@/lib/base/wire";
import { DEMO_ADDRESS, demoShoppers } from "@/lib/demo/shoppers";
import { shopDb } from "@/lib/platform/mysql/db";

export type TestShopper = {
  id: number;
  sessionEpoch: number;
  email: string;
  cookie: string;
  address: string;
};

const dispatcher = new Agent({ connections: 250 });

/** Logged in, with a delivery address, and each behind an IP address of their own. */
export async function makeShoppers(count: number): Promise<TestShopper[]> {
  const shoppers: TestShopper[] = [];
  for await (const chunk of demoShoppers(count)) {
    const users = await shopDb().user.findMany({
      where: { email: { in: chunk.map(({ email }) => email) } },
      select: { id: true, email: true },
    });
    const ids = new Map(users.map((user) => [user.email, user.id]));
    for (const { email, cookie } of chunk) {
      const id = ids.get(email) as number;
      shoppers.push({ id, sessionEpoch: 0, email, cookie, address: `198.18.${(id >> 8) & 255}.${id & 255}` });
    }
  }
  return shoppers;
}

/** The delivery address that a shopper was made with. */
export const homeOf = ({ id }: { id: number }) => ({ ...DEMO_ADDRESS, street: `${id} Example Road` });

export async function makeShopper() {
  return (await makeShoppers(1))[0] as TestShopper;
}

export type Answer = {
  status: number;
  code: string;
  order?: ReservationSummary;
  rule?: string;
  retryAfter?: string;
};

type Wish = {
  saleId: number;
  itemId: number;
  quantity?: number;
  totalMinor?: number;
  key?: string;
  retry?: boolean;
};

/** A JSON post as a shopper, over a bounded pool of connections. */
export async function post<T = Answer>(
  url: string,
  shopper: TestShopper | undefined,
  body: unknown,
  headers: Record<string, string> = {},
) {
  const response = await request(url, {
    dispatcher,
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(shopper && { cookie: shopper.cookie, "x-forwarded-for": shopper.address }),
      ...headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return {
    status: response.statusCode,
    retryAfter: response.headers["retry-after"],
    ...((await response.body.json()) as object),
  } as T;
}

/** One click. */
export function buyOnce(
  url: string,
  shopper: TestShopper | undefined,
  { saleId, itemId, quantity = 1, totalMinor, key = randomUUID(), retry }: Wish,
) {
  const headers = { "idempotency-key": key, ...(retry && { "idempotency-retry": "1" }) };
  return post(`${url}/api/seckill`, shopper, { saleId, itemId, quantity, totalMinor }, headers);
}

/** A click as the buy button makes it: after BUSY, again with the same key. */
export async function buy(url: string, shopper: TestShopper | undefined, wish: Wish) {
  const key = wish.key ?? randomUUID();
  let answer = await buyOnce(url, shopper, { ...wish, key });
  for (let tries = 0; answer.code === "BUSY" && tries < 30; tries++) {
    await sleep(200);
    answer = await buyOnce(url, shopper, { ...wish, key, retry: true });
  }
  return answer;
}

export async function me(
  url: string,
  shopper: Pick<TestShopper, "cookie"> | undefined,
  saleId?: number,
): Promise<MeAnswer> {
  return (
    await fetch(`${url}/api/me?saleId=${saleId ?? ""}`, { headers: { cookie: shopper?.cookie ?? "" } })
  ).json();
}

export function countCodes(answers: { code: string }[]) {
  const counts: Record<string, number> = {};
  for (const { code } of answers) counts[code] = (counts[code] ?? 0) + 1;
  return counts;
}
