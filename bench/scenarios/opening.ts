import type { Bench, BenchSale, Server } from "@/bench/bench";
import { burst } from "@/bench/burst";
import { addressOf } from "@/bench/crowd";
import { percentile, type Run } from "@/bench/figures";
import { buyRequest } from "@/bench/requests";
import { requestText, type Template } from "@/bench/wrk";
import { unitsTaken } from "@/tests/support/sales";

export const OPENING = { shoppers: 10_000, units: 1000 };

/** Seconds until the last of a crowd has its answer, when all click at once on connections that the page left open. */
export async function openingSecond(
  bench: Bench,
  server: Server,
  sale: BenchSale,
  crowd: string[],
  first: Template,
): Promise<Run> {
  const clients = crowd.slice(0, bench.scaled(OPENING.shoppers)).map((cookie, index) => {
    const fill = (template: Template): string =>
      requestText(template, server.url)
        .replace("{cookie}", cookie)
        .replace("{address}", addressOf(index))
        .replace("{n}", String(index));
    return { first: fill(first), second: fill(buyRequest(sale)) };
  });
  const answers = await burst(server.url, clients);
  const won = answers.filter(({ status }) => status === 201).length;
  const errors = answers.filter(({ status, text }) => status !== 201 && !text.includes('"SOLD_OUT"'));
  const sold = await unitsTaken(sale.id);
  if (sold !== bench.scaled(OPENING.units)) throw new Error(`The opening second sold ${sold} units`);
  const times = answers.map(({ ms }) => ms);
  return {
    value: percentile(times, 100) / 1000,
    connections: clients.length,
    p50Ms: percentile(times, 50),
    p99Ms: percentile(times, 99),
    unexpected: errors.length + Math.abs(sold - won),
    note: `${won} told OK ${errors[0]?.text.slice(-40) ?? ""}`,
  };
}
