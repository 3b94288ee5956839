import { setTimeout as sleep } from "node:timers/promises";
import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import { luaScript, redis } from "@/lib/platform/redis";

// The gate keeps the crowd away from MySQL. It can only say no, so it may be wrong, stale or empty.

/** Longer than any request waits for the writer, so that its retry is always known. */
const NOTE_MS = 5000;
/** The units of a process that died stop counting as in flight after this long at most. */
const FLIGHT_MS = 4000;
const PENDING_POLL_MS = 10;
const GATE_SECONDS = 3600;

export type GateId = { listingId: number; itemId: number };

export type Claim = { buyer: string; key: string; quantity: number };

/**
 * taken: the units are reserved. known: this key has reserved before, and takes nothing now.
 * limit: the buyer has too many. short: some are left, but fewer. held: too few are left, unless units in flight return.
 * empty: none are left. unloaded: the gate has no count.
 */
export type Verdict = "taken" | "known" | "limit" | "short" | "held" | "empty" | "unloaded";

export type SyncResult = "loaded" | "same" | "corrected" | "busy" | "raced";

const reserveScript = luaScript<Verdict[]>("lib/stock/lua/reserve.lua");
const settleScript = luaScript<null>("lib/stock/lua/settle.lua");
const syncScript = luaScript<SyncResult>("lib/stock/lua/sync.lua");

// The braces put a listing's keys in one slot of a cluster.
export function gateKey({ listingId, itemId }: GateId, part: "stock" | "flight" | "version"): string {
  return `gate:{${listingId}}:${itemId}:${part}`;
}

function gateKeys(gate: GateId): string[] {
  return [gateKey(gate, "stock"), gateKey(gate, "flight"), gateKey(gate, "version")];
}

function noteKey(listingId: number, buyer: string): string {
  return `gate:{${listingId}}:buyer:${buyer}`;
}

type Gated = { item: GateId; listing: { limitPerBuyer: number } };

const reservations = once(
  "reservations",
  () =>
    new Batcher<Gated, Claim, Verdict>({
      maxBatch: 500,
      maxWaiting: 20_000,
      run: ({ item, listing }, claims) =>
        reserveScript(
          [...gateKeys(item), ...claims.map(({ buyer }) => noteKey(item.listingId, buyer))],
          [
            listing.limitPerBuyer,
            NOTE_MS,
            FLIGHT_MS,
            ...claims.flatMap(({ key, quantity }) => [key, quantity]),
          ],
        ),
    }),
);

/** Claims on the same `saleItem` object share a script call. Whatever is "taken" must be settled. */
export function reserve(saleItem: Gated, claim: Claim): Promise<Verdict> {
  return reservations().add(saleItem, claim);
}

export type Settlement = { settledUnits: number; returnedUnits: number; forgotten: Claim[] };

export async function settle(
  gate: GateId,
  { settledUnits, returnedUnits, forgotten }: Settlement,
): Promise<void> {
  await settleScript(
    [...gateKeys(gate), ...forgotten.map(({ buyer }) => noteKey(gate.listingId, buyer))],
    [settledUnits, returnedUnits, ...forgotten.map(({ key }) => key)],
  );
}

/** open: it is worth reserving again. */
type PendingUnits = "held" | "empty" | "open";

// One watch per item, however many wait.
const pendingWatches = once(
  "pendingWatches",
  () =>
    new Batcher<Gated, void, PendingUnits>({
      maxBatch: 20_000,
      maxWaiting: 20_000,
      async run({ item }, waiting) {
        await sleep(PENDING_POLL_MS);
        const [count, inFlight] = await redis().mget(gateKey(item, "stock"), gateKey(item, "flight"));
        if (count === null || Number(count) > 0) return waiting.map(() => "open");
        return waiting.map(() => (inFlight ? "held" : "empty"));
      },
    }),
);

/** After "held": waits a moment for the units in flight to be sold or given back. */
export function waitForPendingUnits(saleItem: Gated): Promise<PendingUnits> {
  return pendingWatches().add(saleItem);
}

/** Lets buyers whose orders were released try again at once. */
export async function forgetBuyers(listingId: number, buyers: string[]): Promise<void> {
  await redis().del(...buyers.map((buyer) => noteKey(listingId, buyer)));
}

/** Null where the gate is not loaded. */
export async function gateCount(gate: GateId): Promise<number | null> {
  const count = await redis().get(gateKey(gate, "stock"));
  return count === null ? null : Number(count);
}

/** Read this before MySQL's count, and hand both to setGate. */
export async function gateVersion(gate: GateId): Promise<string> {
  return (await redis().get(gateKey(gate, "version"))) ?? "";
}

export function setGate(gate: GateId, version: string, count: number): Promise<SyncResult> {
  return syncScript(gateKeys(gate), [version, count, GATE_SECONDS]);
}
