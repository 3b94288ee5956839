import { randomInt } from "node:crypto";
import { Pool } from "undici";
import { demoShoppers } from "@/lib/demo/shoppers";

const LANES = 64;

/** The cookies of new shoppers, in no order, as a crowd's accounts are scattered over the indexes. */
export async function newCrowd(count: number): Promise<string[]> {
  const keyed: [number, string][] = [];
  for await (const chunk of demoShoppers(count))
    for (const { cookie } of chunk) keyed.push([randomInt(2 ** 40), cookie]);
  return keyed.sort(([a], [b]) => a - b).map(([, cookie]) => cookie);
}

export function addressOf(index: number): string {
  return `172.${16 + ((index >> 16) & 15)}.${(index >> 8) & 255}.${index & 255}`;
}

/** Each shopper makes the call that the sale page makes when it opens. */
export async function openSalePage(url: string, cookies: string[]): Promise<void> {
  const pool = new Pool(url, { connections: LANES });
  let next = 0;
  const lane = async (): Promise<void> => {
    for (let index = next++; index < cookies.length; index = next++) {
      const headers = { cookie: cookies[index], "x-forwarded-for": addressOf(index) };
      const { body } = await pool.request({ method: "GET", path: "/api/me", headers });
      if (!(await body.text()).includes('"nickname"'))
        throw new Error("A shopper of the crowd is not logged in");
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  await pool.close();
}
