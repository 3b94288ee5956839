import { createHash, createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { DrawAnswer, JoinBody } from "@/lib/base/line-wire";
import { saleDb } from "@/lib/platform/mysql/db";
import { until } from "./sales";
import { me, post, type TestShopper } from "./shoppers";

type Wish = Omit<JoinBody, "quantity"> & { quantity?: number };
type Joined = { status: number; code: string; ticket: string; itemId?: number; rule?: string };

/** After BUSY, again, as the page does. */
export async function join(url: string, shopper: TestShopper | undefined, wish: Wish) {
  const { saleId, itemId, quantity = 1, totalMinor, replaces, knownOrderId } = wish;
  const body = { saleId, itemId, quantity, totalMinor, replaces, knownOrderId };
  for (let tries = 0; ; tries++) {
    const answer = await post<Joined>(`${url}/api/line`, shopper, body);
    if (answer.code !== "BUSY" || tries === 30) return answer;
    await sleep(200);
  }
}

export function leave(url: string, shopper: TestShopper | undefined, { saleId, itemId }: Wish) {
  return post(`${url}/api/sales/${saleId}/line/${itemId}/leave`, shopper, "");
}

export function positions(url: string, shoppers: TestShopper[], saleId: number) {
  return Promise.all(shoppers.map(async (shopper) => (await me(url, shopper, saleId)).line[0]?.position));
}

export async function drawOf(url: string, saleId: number): Promise<DrawAnswer> {
  return (await fetch(`${url}/api/sales/${saleId}/draw`)).json();
}

export function drawn(url: string, saleId: number) {
  return until(() => drawOf(url, saleId).then((draw) => (draw.secret ? draw : undefined)));
}

/** Written from the published formula, and shares no code with the shop. */
export function verifies({ commitment, secret, items }: DrawAnswer) {
  const key = Buffer.from(secret as string, "hex");
  const sha256 = (data: Buffer | string) => createHash("sha256").update(data).digest("hex");
  const inOrder = items.every(({ tickets }) => {
    const digest = sha256([...tickets].sort().join("\n"));
    const ranks = tickets.map((ticket) =>
      createHmac("sha256", key).update(`${digest}:${ticket}`).digest("hex"),
    );
    return ranks.every((rank, index) => index === 0 || (ranks[index - 1] as string) < rank);
  });
  return key.length === 32 && sha256(key) === commitment && inOrder;
}

/** No edit can move a draw that has entries, so this goes around the edit. */
export const drawAt = (id: number, time: number) =>
  saleDb().sale.update({ where: { id }, data: { drawTime: new Date(time), revision: { increment: 1 } } });
