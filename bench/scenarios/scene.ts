import type { Bench, BenchSale, Server } from "@/bench/bench";
import type { Figure, Run } from "@/bench/figures";
import { buyRequest, ORDERED } from "@/bench/requests";
import type { Yardsticks } from "./yardsticks";

/** What a scenario of the shop works with. Everybody in `crowd` has opened the sale page. */
export type Scene = {
  bench: Bench;
  shop: Server;
  crowd: string[];
  against: Partial<Yardsticks> & { quiet?: Figure };
};

export type Scenario = (scene: Scene) => Promise<unknown>;

export async function reserveUnits(
  { bench, shop, crowd }: Scene,
  given?: BenchSale,
  cookies = crowd,
): Promise<Run> {
  const sale = given ?? (await bench.sale(shop));
  return bench.orders(shop, sale.id, { template: buyRequest(sale), cookies, expect: ORDERED });
}

/** Without the yardstick, as in a run of single scenarios, the row has no target. */
export function atLeast(
  times: number,
  of: Figure | undefined,
): { target?: { bound: "least"; times: number; of: Figure } } {
  return of ? { target: { bound: "least", times, of } } : {};
}
