import cluster, { type Worker } from "node:cluster";
import { once as emitted } from "node:events";
import { OperatorError } from "@/lib/base/operator-error";
import { gatherMetrics } from "@/lib/platform/instance-metrics";
import { captureConsole, log } from "@/lib/platform/log";

const RESTART_DELAY_MS = 500;
const KILL_AFTER_MS = 15_000;
const HEAP_FLAGS = [
  // Room for a whole batch of requests to die young, instead of being copied by every collection.
  "--max-semi-space-size=32",
  // Purchases wait for their commit, from which V8 would conclude that every later request lives long.
  "--no-allocation-site-pretenuring",
  // On a machine with much memory, V8 would let garbage grow to three times what is alive.
  "--heap-growing-percent=50",
];

async function stopWorker(worker: Worker): Promise<void> {
  if (worker.isDead()) return;
  const kill = setTimeout(() => worker.process.kill("SIGKILL"), KILL_AFTER_MS);
  worker.process.kill("SIGTERM");
  await emitted(worker.process, "exit");
  clearTimeout(kill);
}

/** Runs this program `count` more times behind one port, and replaces any that dies. Resolves once all listen. */
export async function startWorkers(count: number, dev: boolean): Promise<{ stop: () => Promise<void> }> {
  // A lone worker accepts its own connections, which spares each a trip through this process.
  cluster.schedulingPolicy = count === 1 ? cluster.SCHED_NONE : cluster.SCHED_RR;
  cluster.setupPrimary({ execArgv: [...process.execArgv, ...HEAP_FLAGS] });
  gatherMetrics();
  const workers = new Set<Worker>();
  let state: "starting" | "running" | "stopping" = "starting";

  const fork = (): Worker => {
    const worker = cluster.fork({ NODE_ENV: dev ? "development" : "production" });
    workers.add(worker);
    // A message to a worker that has just died; its exit is dealt with below.
    worker.on("error", () => {});
    return worker.once("exit", (code, signal) => {
      workers.delete(worker);
      if (state !== "running") return;
      setTimeout(() => {
        if (state !== "running") return;
        if (!dev)
          log().error({ worker: worker.process.pid, code, signal }, "A worker died and is being replaced");
        fork();
      }, RESTART_DELAY_MS);
    });
  };
  const stop = async (): Promise<void> => {
    state = "stopping";
    await Promise.all([...workers].map(stopWorker));
  };
  const listens = (worker: Worker): Promise<boolean> =>
    new Promise((resolve) =>
      worker.once("listening", () => resolve(true)).once("exit", () => resolve(false)),
    );

  const started = await Promise.all(Array.from({ length: count }, () => listens(fork())));
  if (started.includes(false) || workers.size < count) {
    await stop();
    throw new OperatorError("A worker process could not start. Its reason is above.");
  }
  state = "running";
  captureConsole();
  return { stop };
}
