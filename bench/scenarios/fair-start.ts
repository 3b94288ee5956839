import { setTimeout as sleep } from "node:timers/promises";
import { addressOf, userIdOf } from "@/bench/crowd";
import { Random } from "@/chaos/random";
import { saleDb } from "@/lib/platform/mysql/db";
import { join } from "@/tests/support/line";
import { until } from "@/tests/support/sales";
import { atMost, type Scenario } from "./scene";

const [SCRIPTS, PEOPLE, UNITS] = [2000, 2000, 1000];
const WINDOW_MS = 10_000;
const PERSON_MS = { min: 300, max: 5000 };
/** A fair draw is further out than this once in 370 runs. In a race, the scripts would be 36 ahead. */
const STANDARD_ERRORS = 3;

/** Scripts press as the sale starts, and people some moments later. */
export const fairStart: Scenario = async ({ bench, shop, crowd }) => {
  const [scripts, people, stock] = [bench.scaled(SCRIPTS), bench.scaled(PEOPLE), bench.scaled(UNITS)];
  const startTime = Date.now() + 3000;
  const sale = await bench.sale(shop, {
    mode: "fairStart",
    startTime,
    drawTime: startTime + WINDOW_MS,
    stock,
  });
  const random = new Random("fair start");
  const pressers = crowd.slice(0, scripts + people).map((cookie, index) => ({
    shopper: { id: userIdOf(cookie), sessionEpoch: 0, email: "", cookie, address: addressOf(index) },
    at: startTime + (index < scripts ? 0 : random.int(PERSON_MS.min, PERSON_MS.max)),
  }));
  const answers = await Promise.all(
    pressers.map(async ({ shopper, at }) => {
      // A timer can fire a millisecond early.
      while (Date.now() < at) await sleep(at - Date.now());
      return join(shop.url, shopper, sale);
    }),
  );
  const where = { saleId: sale.id };
  await until(async () => (await saleDb().reservation.count({ where })) === stock, 60_000);
  const won = await saleDb().reservation.findMany({ where, select: { userId: true } });
  const winners = new Set(won.map(({ userId }) => userId));
  const rateOf = (some: typeof pressers): number =>
    some.filter(({ shopper }) => winners.has(shopper.id)).length / some.length;
  const [ofScripts, ofPeople] = [rateOf(pressers.slice(0, scripts)), rateOf(pressers.slice(scripts))];
  const overall = rateOf(pressers);
  const error = Math.sqrt(overall * (1 - overall) * (1 / scripts + 1 / people));
  await bench.auditAndClear();

  const add = (name: string, unit: string, value: number): void =>
    bench.add({ name, unit, runs: [{ value }] }, {});
  add("Fair start: scripts at 0 ms who win", "%", 100 * ofScripts);
  add("Fair start: people at 0.3 to 5 s who win", "%", 100 * ofPeople);
  add("Fair start: standard error of the difference", "points", 100 * error);
  const unexpected = answers.filter(({ code }) => code !== "OK").length;
  const runs = [{ value: Math.abs(ofScripts - ofPeople) / error, unexpected }];
  bench.add({ name: "Fair start: the difference", unit: "standard errors", runs }, atMost(STANDARD_ERRORS));
};
