import type { RowDataPacket } from "mysql2/promise";

/** A query over the sale tables that finds rows only where a promise is broken. */
export type Check = { promise: string; sql: string; describe: (row: RowDataPacket) => string };

export type Finding = { promise: string; problem: string };

// The audit spells out its own SQL, so that a mistake in the shop's logic is not repeated here.
export const LIVE = "('unpaid', 'paid', 'shipped')";
