import { shopDb, type Transaction } from "@/lib/platform/mysql/db";
import type { SessionId } from "./cookie";

// MySQL remembers logouts, and each later copy of the account removes those sessions from Redis again.
// So an old snapshot cannot reopen one, and checking a login costs nothing more.

const MAX_REMEMBERED_PER_ACCOUNT = 100;

/** Under the account's lock. */
export async function rememberClosed(tx: Transaction, { userId, token }: SessionId): Promise<void> {
  await tx.closedSession.createMany({ data: { userId, token } });
  const surplus = await tx.closedSession.findFirst({
    where: { userId },
    orderBy: { id: "desc" },
    skip: MAX_REMEMBERED_PER_ACCOUNT,
  });
  if (surplus) await tx.closedSession.deleteMany({ where: { userId, id: { lte: surplus.id } } });
}

/** Read these after the account, so that they are no older than its revision. */
export async function closedTokens(userId: number): Promise<string[]> {
  const rows = await shopDb().closedSession.findMany({ where: { userId }, select: { token: true } });
  return rows.map(({ token }) => token);
}
