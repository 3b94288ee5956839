import { memoryMb } from "@/bench/machine";
import { buyRequest, SOLD_OUT } from "@/bench/requests";
import { atMost, type Scenario, type Scene } from "./scene";

const REQUESTS = 2_000_000;
const LIMIT_MB = 500;

/** Every request has an address and a key of its own. Every fourth stretch is marked as retries, which go on to Redis and MySQL. */
export const memory: Scenario = ({ bench, shop, crowd }) => {
  const largest = (field: "VmRSS" | "VmHWM"): number =>
    Math.max(...shop.pids.map((pid) => memoryMb(pid, field)));
  const once = async () => {
    const sale = await bench.sale(shop, { stock: 0 });
    const samples: number[] = [];
    let [sent, unexpected] = [0, 0];
    while (sent < bench.scaled(REQUESTS)) {
      const template = buyRequest(sale, samples.length % 4 === 0 ? { "idempotency-retry": "1" } : {});
      const run = await bench.load(shop, { template, cookies: crowd, expect: SOLD_OUT });
      sent += run.value * run.seconds;
      unexpected += run.unexpected ?? 0;
      samples.push(Math.round(largest("VmRSS")));
    }
    return {
      value: Math.max(...samples),
      unexpected,
      note: `${samples.join(" ")}; the most since the start was ${Math.round(largest("VmHWM"))}`,
    };
  };
  return bench.figure("Memory over 2,000,000 requests", "MB", once, atMost(LIMIT_MB));
};

/** The most that the primary, the worker and the pages' process have each held since the shop started. */
export function peaksMb({ shop }: Scene): number[] {
  return shop.pids.map((pid) => Math.round(memoryMb(pid, "VmHWM")));
}

export function addPeakMemory({ bench }: Scene, peaks: number[][]): void {
  const run = {
    value: Math.max(...peaks.flat()),
    note: `primary, worker and pages: ${peaks.map((own) => own.join(" ")).join(", then ")}`,
  };
  bench.add({ name: "Memory: the peak of any process in these", unit: "MB", runs: [run] }, atMost(LIMIT_MB));
}
