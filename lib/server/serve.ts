import cluster from "node:cluster";
import { once as emitted } from "node:events";
import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { keepSeat } from "@/lib/backup/presence";
import { OperatorError } from "@/lib/base/operator-error";
import { config, listenHost } from "@/lib/infra/config";
import { shareMetrics } from "@/lib/infra/instance-metrics";
import { startJobs } from "@/lib/infra/job";
import { captureConsole, log } from "@/lib/infra/log";
import { metrics } from "@/lib/infra/metrics";
import { identity, loadIdentity } from "@/lib/infra/settings";
import { writerDepth } from "@/lib/orders/writer";
import { allowHotReload, IS_DEV } from "./dev-mode";
import { createFrontServer } from "./front";
import { JOBS } from "./jobs";
import { createPages } from "./pages";
import { Renderer } from "./renderer";
import { stopRequested } from "./signals";
import { loadState } from "./state";

/** Longer than any purchase may take. */
const DRAIN_MS = 5000;
/** The kernel lowers this to its own limit, net.core.somaxconn. */
const BACKLOG = 65_535;

async function drain(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const sweep = setInterval(() => server.closeIdleConnections(), 100);
  await Promise.race([closed, sleep(DRAIN_MS)]);
  clearInterval(sweep);
}

/** One worker process: serves until it is told to stop, and then finishes what it has in hand. */
export async function serve({ publicDemo }: { publicDemo: boolean }): Promise<void> {
  const stopping = stopRequested();
  captureConsole();
  if (!(await loadIdentity()).secretMatches)
    throw new OperatorError("SESSION_SECRET is no longer this shop's. Start again with the new one.");
  await keepSeat();
  if (config().METRICS_TOKEN) shareMetrics(() => metrics().queueDepth.set(writerDepth()));
  const renderer = new Renderer();
  // One that takes a dead worker's place sells at once, and its pages follow.
  const replacesAnother = !IS_DEV && (cluster.worker?.id ?? 0) > config().WORKERS;
  await Promise.all([replacesAnother || renderer.ready(), loadState()]);
  const stopJobs = startJobs(JOBS);
  const server = createFrontServer(createPages(renderer), { ownMachineOnly: identity().demo && !publicDemo });
  if (IS_DEV) allowHotReload(server, renderer);
  await emitted(
    server.listen({ port: config().PORT, host: listenHost(config()), backlog: BACKLOG }),
    "listening",
  );

  log().info("A worker is serving");

  await stopping;
  await drain(server);
  await Promise.race([stopJobs(), sleep(DRAIN_MS)]);
}
