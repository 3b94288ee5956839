import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { once } from "@/lib/base/once";

const LATENCY_BOUNDS_MS = [0.25, 1, 2.5, 5, 10, 25, 50, 100, 250, 500, 1000, 2500];

type Sample = { labels: Record<string, string | number>; value: number; metricName?: string };

/** One process's metrics, in the form that prom-client adds up. */
export type Report = { name: string; help: string; type: string; aggregator: string; values: Sample[] }[];

/** Counts in plain numbers: prom-client would hash the labels of every refusal. */
export class RouteMeter {
  readonly #route: string;
  readonly #byStatus = new Float64Array(600);
  readonly #byLatency = new Float64Array(LATENCY_BOUNDS_MS.length + 1);
  #totalMs = 0;

  constructor(route: string) {
    this.#route = route;
    metrics().meters.push(this);
  }

  count(status: number, tookMs: number): void {
    let bucket = 0;
    while (bucket < LATENCY_BOUNDS_MS.length && tookMs > (LATENCY_BOUNDS_MS[bucket] as number)) bucket++;
    (this.#byLatency[bucket] as number)++;
    (this.#byStatus[status] as number)++;
    this.#totalMs += tookMs;
  }

  replies(): Sample[] {
    return [...this.#byStatus].flatMap((value, status) =>
      value > 0 ? [{ labels: { route: this.#route, status }, value }] : [],
    );
  }

  latency(name: string): Sample[] {
    const labels = { route: this.#route };
    let count = 0;
    const buckets = [...this.#byLatency].map((inBucket, index) => {
      const boundMs = LATENCY_BOUNDS_MS[index];
      count += inBucket;
      return {
        metricName: `${name}_bucket`,
        labels: { ...labels, le: boundMs ? boundMs / 1000 : "+Inf" },
        value: count,
      };
    });
    if (count === 0) return [];
    return [
      ...buckets,
      { metricName: `${name}_sum`, labels, value: this.#totalMs / 1000 },
      { metricName: `${name}_count`, labels, value: count },
    ];
  }
}

/** These are fed by the batch or by a job, never by the request. */
export const metrics = once("metrics", () => {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    meters: [] as RouteMeter[],
    results: new Counter({
      name: "seckill_results_total",
      help: "Purchases, deductions and line entries in current sales, by result.",
      labelNames: ["code"],
      registers,
    }),
    batchSize: new Histogram({
      name: "seckill_batch_size",
      help: "Requests decided in one transaction.",
      buckets: [1, 2, 5, 10, 25, 50, 100, 250, 500],
      registers,
    }),
    queueDepth: new Gauge({
      name: "seckill_queue_depth",
      help: "Requests that passed the gate and wait for their commit.",
      registers,
    }),
    gateCorrections: new Counter({
      name: "seckill_gate_corrections_total",
      help: "Times that a gate was set to another count: after a release, a restock or a fault.",
      registers,
    }),
  };
});

export async function processReport(): Promise<Report> {
  const { registry, meters } = metrics();
  const latency = "seckill_request_seconds";
  return [
    {
      name: "seckill_replies_total",
      help: "Replies of the API routes, by HTTP status.",
      type: "counter",
      aggregator: "sum",
      values: meters.flatMap((meter) => meter.replies()),
    },
    {
      name: latency,
      help: "Time from a request's headers to its reply.",
      type: "histogram",
      aggregator: "sum",
      values: meters.flatMap((meter) => meter.latency(latency)),
    },
    ...((await registry.getMetricsAsJSON()) as unknown as Report),
  ];
}
