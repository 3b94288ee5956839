import type { RowDataPacket } from "mysql2/promise";
import { shopDb } from "@/lib/infra/db";
import { withConnection } from "@/lib/infra/mysql";
import { redis } from "@/lib/infra/redis";
import { type AuditResult, audit } from "./audit";

const KEY = "audit:last";
const KEPT_SECONDS = 30 * 24 * 3600;
/** It goes with its connection, so a process that dies blocks no later audit. */
const LOCK = "CONCAT('seckill-audit:', MD5(DATABASE()))";

export type AuditState = { running: boolean; last?: AuditResult & { at: number } };

/** Runs the audit and keeps its result, unless any instance is already running one. */
export function auditOnRequest(): Promise<void> {
  return withConnection("shop", async (connection) => {
    const [[lock]] = await connection.query<RowDataPacket[]>(`SELECT GET_LOCK(${LOCK}, 0) AS taken`);
    if (!lock?.taken) return;
    const at = Date.now();
    await redis().set(KEY, JSON.stringify({ ...(await audit()), at }), "EX", KEPT_SECONDS);
    // Now, because the page that follows must not find it held.
    await connection.query(`DO RELEASE_LOCK(${LOCK})`);
  });
}

export async function auditState(): Promise<AuditState> {
  const [holders, last] = await Promise.all([
    shopDb().$queryRawUnsafe<unknown[]>(`SELECT 1 FROM DUAL WHERE IS_USED_LOCK(${LOCK})`),
    redis().get(KEY),
  ]);
  return { running: holders.length > 0, last: last ? JSON.parse(last) : undefined };
}
