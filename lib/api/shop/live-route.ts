import { performance } from "node:perf_hooks";
import { type Call, json, REFUSALS, type Reply, type Route } from "@/lib/api/http";
import type { LiveAnswer } from "@/lib/base/wire";
import { isPublic, phaseAt, toLiveItem } from "@/lib/sales/sale";
import { currentSale, findSale, isSnapshotTrusted, type KnownSale } from "@/lib/sales/snapshot";

const REUSE_MS = 100;
const MIN_POLL_MS = 1000;
const MAX_POLL_MS = 8000;
const SHARED_FOR_A_SECOND = ["cache-control", "public, max-age=0, s-maxage=1"];

const replies = new WeakMap<KnownSale, { reply: Reply; madeAt: number }>();
let pollMs = MIN_POLL_MS;
let lastLoad = performance.eventLoopUtilization();

/** Run once a second: pages are asked to poll less while this process is nearly always busy, or the machine is. */
export function adjustPollInterval(coresAreShort: boolean): void {
  const { utilization } = performance.eventLoopUtilization(lastLoad);
  lastLoad = performance.eventLoopUtilization();
  if (coresAreShort || utilization > 0.8) pollMs = Math.min(MAX_POLL_MS, pollMs * 2);
  else if (utilization < 0.4) pollMs = Math.max(MIN_POLL_MS, pollMs / 2);
}

function liveAnswer(sale: KnownSale, now: number): LiveAnswer {
  const phase = phaseAt(sale, now);
  const items = [...sale.saleItems.values()].map(({ item }) => toLiveItem(item, phase));
  return { phase, pollMs, revision: sale.revision, items };
}

function replyFor(sale: KnownSale | undefined): Reply {
  if (!sale || !isPublic(sale)) return REFUSALS.NOT_FOUND;
  const now = Date.now();
  const last = replies.get(sale);
  if (last && now - last.madeAt < REUSE_MS) return last.reply;
  const reply = json(200, liveAnswer(sale, now), SHARED_FOR_A_SECOND);
  replies.set(sale, { reply, madeAt: now });
  return reply;
}

// No address limit here: answering costs no more than refusing would.
function answer({ params }: Call): Reply | Promise<Reply> {
  if (!isSnapshotTrusted(Date.now())) return REFUSALS.BUSY;
  const saleId = Number(params[0]);
  const sale = currentSale(saleId);
  return sale ? replyFor(sale) : findSale(saleId).then(replyFor);
}

export const liveRoute: Route = { method: "GET", path: /^\/api\/sales\/(\d+)\/live$/, answer };
