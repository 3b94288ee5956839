import cluster, { type Worker } from "node:cluster";
import { type EventEmitter, on } from "node:events";
import { AggregatorRegistry, collectDefaultMetrics } from "prom-client";
import { metrics, processReport, type Report } from "./metrics";

// Any worker may get the scrape. It asks the primary, which asks them all.
// prom-client's own exchange fails on one frozen worker, and forgets what a dead one counted.

const WORKER_PATIENCE_MS = 1000;

type Message = { metrics?: "ask" | "answer"; reports?: Report[] };

async function ask(peer: Worker, patienceMs: number): Promise<Report[]> {
  const messages = on(peer as EventEmitter, "message", { signal: AbortSignal.timeout(patienceMs) });
  peer.send({ metrics: "ask" }, () => {});
  for await (const [message] of messages as AsyncIterable<[Message]>)
    if (message.metrics === "answer") return message.reports ?? [];
  return [];
}

function answer(peer: Worker, read: () => Promise<Report[]>): void {
  peer.on("message", async (message: Message) => {
    if (message.metrics === "ask") peer.send({ metrics: "answer", reports: await read() }, () => {});
  });
}

/** In the primary, before it forks. */
export function gatherMetrics(): void {
  const latest = new Map<Worker, Report[]>();
  /** A sum that fell when a worker died would be read as a restart from zero. */
  let departed: Report = [];

  async function gather(): Promise<Report[]> {
    const refresh = async (worker: Worker): Promise<void> =>
      void latest.get(worker)?.splice(0, 1, ...(await ask(worker, WORKER_PATIENCE_MS)));
    await Promise.allSettled([...latest.keys()].map(refresh));
    return [...[...latest.values()].flat(), departed];
  }

  cluster.on("listening", (worker) => {
    latest.set(worker, []);
    answer(worker, gather);
    worker.once("exit", () => {
      const counted = (latest.get(worker)?.[0] ?? []).filter(({ type }) => type !== "gauge");
      departed = AggregatorRegistry.aggregate([departed, counted]).getMetricsAsArray() as unknown as Report;
      latest.delete(worker);
    });
  });
}

/** In a worker. `measure` sets the gauges. */
export function shareMetrics(measure: () => void): void {
  collectDefaultMetrics({ register: metrics().registry });
  answer(cluster.worker as Worker, async () => {
    measure();
    return [await processReport()];
  });
}

/** In a worker: the reports of all. One that does not answer in time counts as it last did. */
export function instanceReports(): Promise<Report[]> {
  return ask(cluster.worker as Worker, 2 * WORKER_PATIENCE_MS);
}
