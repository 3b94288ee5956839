import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import { logTrouble } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { saleDb } from "@/lib/platform/mysql/db";
import { availableUnits } from "@/lib/sales/sale";
import { currentSales, refreshSnapshot } from "@/lib/sales/snapshot";
import { type GateId, gateCount, gateVersion, type SyncResult, setGate } from "./gate";

// The one way that a gate is loaded, restocked or repaired: it is set to MySQL's count.

const LOAD_BEFORE_START_MS = 60_000;

async function syncOnce(saleId: number, gates: GateId[]): Promise<SyncResult[]> {
  const versions = await Promise.all(gates.map(gateVersion));
  const items = await saleDb().item.findMany({
    where: { saleId, itemId: { in: gates.map((gate) => gate.itemId) } },
    select: { itemId: true, stockCount: true, waitingCount: true },
  });
  const counts = new Map(items.map((item) => [Number(item.itemId), availableUnits(item)]));
  const results = await Promise.all(
    gates.map((gate, index) => setGate(gate, versions[index] ?? "", counts.get(gate.itemId) ?? 0)),
  );
  metrics().gateCorrections.inc(results.filter((result) => result === "corrected").length);
  return results;
}

// Batched, because a whole crowd finds a gate missing at the same moment.
const syncs = once(
  "gateSyncs",
  () =>
    new Batcher<number, GateId, void>({
      maxBatch: 20_000,
      maxWaiting: 40_000,
      async run(saleId, asked) {
        const gates = [...new Map(asked.map((gate) => [gate.itemId, gate])).values()];
        const results = await syncOnce(saleId, gates);
        // Another process may have just set it to a count that was already old.
        const raced = gates.filter((_, index) => results[index] === "raced");
        if (raced.length > 0) await syncOnce(saleId, raced);
        return [];
      },
    }),
);

export function syncGate(saleId: number, gate: GateId): Promise<void> {
  return syncs().add(saleId, gate);
}

/** Gates that agree with the snapshot cost one Redis read. */
export async function syncOpenSales(): Promise<void> {
  const now = Date.now();
  const open = [...currentSales()].filter(
    (sale) =>
      sale.status === "published" && now > sale.startTime - LOAD_BEFORE_START_MS && now < sale.endTime,
  );
  await Promise.all(
    open.flatMap((sale) =>
      [...sale.saleItems.values()].map(async ({ item }) => {
        if ((await gateCount(item)) !== availableUnits(item)) await syncGate(sale.id, item);
      }),
    ),
  );
}

/** After a commit: shows it now instead of at the next poll. The commit stands even if this fails. */
export async function announceChange(saleId: number, gates: GateId[] = []): Promise<void> {
  await Promise.all([refreshSnapshot(), ...gates.map((gate) => syncGate(saleId, gate))]).catch((error) =>
    logTrouble("A change to a sale is committed, but shows only at the next sync", error),
  );
}
