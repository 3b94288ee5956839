import { once } from "@/lib/base/once";
import type { OrderSummary } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb, transact } from "@/lib/platform/mysql/db";
import { requestName } from "./buying/purchase";
import { changeOrders, MAX_ORDERS_PER_CHANGE } from "./change-orders";
import { readOrdersByKey } from "./ledger";
import { API_SCOPE, isLive } from "./order";

/** `key` is the stock API's orderId. */
type Cancel = { saleId: number; key: string; actor: string };

function readDeductions(saleId: number, keys: string[]): Promise<Map<string, OrderSummary>> {
  const requests = keys.map((key) => ({ userId: API_SCOPE, key }));
  return readOrdersByKey(saleDb(), saleId, requests);
}

/**
 * Takes each key with a cancelled order of no units, which belongs to no item. The unique index settles the race
 * with a deduction that is committing: either this waits for it and skips the key, or that finds the key taken.
 */
async function barKeys(saleId: number, keys: string[]): Promise<void> {
  const createdAt = new Date();
  const nothing = { listingId: 0, itemId: 0, quantity: 0, unitPriceMinor: 0, postageMinor: 0, totalMinor: 0 };
  // Sorted, so that two processes with the same keys queue instead of deadlocking.
  const data = keys.toSorted().map((key) => ({
    ...nothing,
    saleId,
    userId: API_SCOPE,
    requestKey: Buffer.from(key),
    status: "cancelled" as const,
    createdAt,
  }));
  await transact(saleDb(), (tx) => tx.order.createMany({ data, skipDuplicates: true }));
}

async function run(_: string, batch: Cancel[]): Promise<undefined[]> {
  const { saleId, actor } = batch[0] as Cancel;
  const keys = [...new Set(batch.map(({ key }) => key))];
  let orders = await readDeductions(saleId, keys);
  const unknown = keys.filter((key) => !orders.has(requestName(API_SCOPE, key)));
  if (unknown.length > 0) {
    await barKeys(saleId, unknown);
    orders = await readDeductions(saleId, keys);
    // Skipping duplicates is INSERT IGNORE, which passes over other faults too.
    if (orders.size !== keys.length) throw new Error(`A cancel in sale ${saleId} was not recorded`);
  }
  const liveIds = [...orders.values()].filter(({ status }) => isLive(status)).map(({ id }) => id);
  if (liveIds.length > 0) await changeOrders(liveIds, { event: "cancelDeduction", actor });
  return [];
}

const cancels = once(
  "deductionCancels",
  () => new Batcher({ maxBatch: MAX_ORDERS_PER_CHANGE, maxWaiting: 20_000, run }),
);

/** Resolves once the key holds no units and never can, whether its deduction came before, comes later or never. */
export function cancelDeduction(cancel: Cancel): Promise<void> {
  return cancels().add(`${cancel.saleId}:${cancel.actor}`, cancel);
}
