import type { TableGroup } from "./table-group";

// How an instance shares out the connections that it may open to a MySQL server.
// Each worker has two processes, its own and its pages', and each of those has a pool for each group of tables.

/** The rest is left to commands, backups and the database's own admin. */
const DEFAULT_PART_OF_SERVER = 0.8;
/** Outside the pools, for each worker: its presence, and the catalogue's lock in each process. */
const UNPOOLED = 3;
/** Sales and orders get twice as many, because a listing that waits for its lock holds one. */
const PARTS: Record<TableGroup, number> = { shop: 1, sale: 2 };
const PARTS_PER_WORKER = 2 * (PARTS.shop + PARTS.sale);
const MIN_PART = 2;
/** More would only queue inside MySQL. */
export const MAX_POOL = 16;

export const MIN_CONNECTIONS_PER_WORKER = UNPOOLED + MIN_PART * PARTS_PER_WORKER;

export type Budget = { connections: number; workers: number };

/** `allowed` is the server's limit. There are fewer workers than wanted, or none, where it is too low for them. */
export function planBudget(allowed: number, wanted: { connections?: number; workers: number }): Budget {
  const connections = Math.min(allowed, wanted.connections ?? Math.floor(allowed * DEFAULT_PART_OF_SERVER));
  return {
    connections,
    workers: Math.min(wanted.workers, Math.floor(connections / MIN_CONNECTIONS_PER_WORKER)),
  };
}

export function poolSize(group: TableGroup, { connections, workers }: Budget): number {
  const part = (connections / workers - UNPOOLED) / PARTS_PER_WORKER;
  return Math.min(MAX_POOL, Math.floor(part * PARTS[group]));
}
