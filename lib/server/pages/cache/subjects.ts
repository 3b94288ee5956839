import { setTimeout as sleep } from "node:timers/promises";
import { MAX_ID } from "@/lib/base/bounds";
import { Batcher, coalesce } from "@/lib/platform/batcher";
import { shopDb } from "@/lib/platform/mysql/db";
import { waitAtMost } from "@/lib/platform/wait-at-most";
import { findPublicSale } from "@/lib/sales/read/storefront";
import { isPublic, type ListedSale } from "@/lib/sales/sale";
import {
  currentSale,
  currentSales,
  findSale,
  isSnapshotTrusted,
  refreshSnapshot,
  snapshotPolledAt,
} from "@/lib/sales/snapshot";

// What the worker can tell, without a render, about the sales and goods that public pages show.

const POLL_PAUSE_MS = 100;
const POLL_PATIENCE_MS = 600;

export function saleVersion(id: number): number | undefined {
  return currentSale(id)?.revision;
}

let storefront = { polledAt: 0, version: 0 };

/** Changes with any public sale. */
export function storefrontVersion(): number {
  if (storefront.polledAt === snapshotPolledAt()) return storefront.version;
  let version = 0;
  for (const sale of currentSales())
    if (isPublic(sale)) version = (Math.imul(version, 65_599) + sale.id * 8191 + sale.revision) | 0;
  storefront = { polledAt: snapshotPolledAt(), version };
  return version;
}

/** With a pause, so that made-up ids cannot keep MySQL polling. */
const pollSoon = coalesce(() =>
  sleep(POLL_PAUSE_MS)
    .then(refreshSnapshot)
    .catch(() => {}),
);

/** A sale that was published a moment ago may not be in the snapshot yet. */
async function nowOrAfterPoll(check: () => Promise<boolean>): Promise<boolean> {
  return (await check()) || waitAtMost(POLL_PATIENCE_MS, pollSoon()).then(check);
}

export function isSaleShown(id: number, hasPage = (_sale: ListedSale): boolean => true): Promise<boolean> {
  return nowOrAfterPoll(() => findPublicSale(id).then((sale) => sale !== undefined && hasPage(sale)));
}

/** Shown or not, since its winners still check out. While MySQL cannot say, it may exist. */
export function saleExists(id: number): Promise<boolean> {
  return nowOrAfterPoll(async () => !isSnapshotTrusted(Date.now()) || (await findSale(id)) !== undefined);
}

const goodsChecks = new Batcher<0, number, boolean>({
  maxBatch: 500,
  maxWaiting: 10_000,
  async run(_, ids) {
    const where = { id: { in: ids }, archived: false };
    const shown = new Set(
      (await shopDb().goods.findMany({ where, select: { id: true } })).map(({ id }) => id),
    );
    return ids.map((id) => shown.has(id));
  },
});

export async function isGoodsShown(id: number): Promise<boolean> {
  return id <= MAX_ID && goodsChecks.add(0, id);
}
