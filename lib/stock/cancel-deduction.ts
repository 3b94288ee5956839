import { once } from "@/lib/base/once";
import type { ReservationSummary } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import { saleDb, transact } from "@/lib/platform/mysql/db";
import { requestName } from "./buying/purchase";
import { readReservationsByKey } from "./ledger";
import { cancelDeductions, MAX_PER_TRANSACTION } from "./release";
import { API_SCOPE, isLive } from "./reservation";

/** `key` is the stock API's orderId. */
type Cancel = { saleId: number; key: string; actor: string };

function readDeductions(saleId: number, keys: string[]): Promise<Map<string, ReservationSummary>> {
  const requests = keys.map((key) => ({ userId: API_SCOPE, key }));
  return readReservationsByKey(saleDb(), saleId, requests);
}

/**
 * Takes each key with a cancelled reservation of no units, which belongs to no item. The unique index settles the race
 * with a deduction that is committing: either this waits for it and skips the key, or that finds the key taken.
 */
async function barKeys(saleId: number, keys: string[]): Promise<void> {
  const createdAt = new Date();
  const nothing = { listingId: 0, itemId: 0, quantity: 0, unitPriceMinor: 0 };
  // Sorted, so that two processes with the same keys queue instead of deadlocking.
  const data = keys.toSorted().map((key) => ({
    ...nothing,
    saleId,
    userId: API_SCOPE,
    requestKey: Buffer.from(key),
    status: "cancelled" as const,
    createdAt,
  }));
  await transact(saleDb(), (tx) => tx.reservation.createMany({ data, skipDuplicates: true }));
}

async function run(_: string, batch: Cancel[]): Promise<undefined[]> {
  const { saleId, actor } = batch[0] as Cancel;
  const keys = [...new Set(batch.map(({ key }) => key))];
  let deductions = await readDeductions(saleId, keys);
  const unknown = keys.filter((key) => !deductions.has(requestName(API_SCOPE, key)));
  if (unknown.length > 0) {
    await barKeys(saleId, unknown);
    deductions = await readDeductions(saleId, keys);
    // Skipping duplicates is INSERT IGNORE, which passes over other faults too.
    if (deductions.size !== keys.length) throw new Error(`A cancel in sale ${saleId} was not recorded`);
  }
  const liveIds = [...deductions.values()].filter(({ status }) => isLive(status)).map(({ id }) => id);
  if (liveIds.length > 0) await cancelDeductions(liveIds, actor);
  return [];
}

const cancels = once(
  "deductionCancels",
  () => new Batcher({ maxBatch: MAX_PER_TRANSACTION, maxWaiting: 20_000, run }),
);

/** Resolves once the key holds no units and never can, whether its deduction came before, comes later or never. */
export function cancelDeduction(cancel: Cancel): Promise<void> {
  return cancels().add(`${cancel.saleId}:${cancel.actor}`, cancel);
}
