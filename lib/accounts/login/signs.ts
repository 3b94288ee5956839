import { createHmac, randomBytes } from "node:crypto";
import type { SignKind } from "@/lib/platform/generated/client";
import { derivedSecret } from "@/lib/platform/identity";
import { shopDb } from "@/lib/platform/mysql/db";
import { timeSql } from "@/lib/platform/mysql/sql";

// Which browsers and networks an account has logged in from, for a sale's Review page. Only keyed hashes are stored:
// a plain hash of an IP address could be undone by trying them all.

export const SIGN_SECONDS = 30 * 24 * 3600;
/** Of each kind, an account keeps its latest. */
const MAX_PER_KIND = 8;
const DIGEST_LENGTH = 16;
const DELETED_AT_ONCE = 2000;

export type Login = { userId: number } & Record<SignKind, string>;

/** The id in a browser's cookie, or a new one. It stays the same across accounts and logouts. */
export function browserId(cookie = ""): string {
  return /^[\w-]{16,64}$/.test(cookie) ? cookie : randomBytes(16).toString("base64url");
}

async function dropOldest(userIds: number[]): Promise<void> {
  const surplus = await shopDb().$queryRawUnsafe<{ userId: number; kind: SignKind; signs: bigint }[]>(
    `SELECT user_id AS userId, kind, COUNT(*) AS signs FROM login_sign WHERE user_id IN (${userIds})
     GROUP BY user_id, kind HAVING COUNT(*) > ${MAX_PER_KIND}`,
  );
  for (const { userId, kind, signs } of surplus)
    await shopDb().$executeRawUnsafe(
      `DELETE FROM login_sign WHERE user_id = ${userId} AND kind = '${kind}'
       ORDER BY seen_at LIMIT ${Number(signs) - MAX_PER_KIND}`,
    );
}

export async function recordSigns(logins: Login[]): Promise<void> {
  const [key, now] = [derivedSecret("login signs"), timeSql(Date.now())];
  const rows = logins.flatMap((login) =>
    (["browser", "network"] as const).map((kind) => {
      const digest = createHmac("sha256", key).update(`${kind} ${login[kind]}`).digest("base64url");
      return `(${login.userId},'${kind}','${digest.slice(0, DIGEST_LENGTH)}',${now})`;
    }),
  );
  // Sorted, so that two processes with the same accounts queue instead of deadlocking.
  await shopDb().$executeRawUnsafe(
    `INSERT INTO login_sign (user_id, kind, digest, seen_at) VALUES ${rows.sort()}
     ON DUPLICATE KEY UPDATE seen_at = ${now}`,
  );
  await dropOldest(logins.map(({ userId }) => userId));
}

export async function deleteOldSigns(stopping: AbortSignal): Promise<void> {
  const sql = `DELETE FROM login_sign WHERE seen_at < ${timeSql(Date.now() - SIGN_SECONDS * 1000)}
    ORDER BY seen_at LIMIT ${DELETED_AT_ONCE}`;
  let deleted = DELETED_AT_ONCE;
  while (deleted === DELETED_AT_ONCE && !stopping.aborted) deleted = await shopDb().$executeRawUnsafe(sql);
}
