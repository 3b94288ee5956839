import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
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

const reads = once(
  "closedSessionReads",
  () =>
    new Batcher<0, number, string[]>({
      maxBatch: 200,
      maxWaiting: 20_000,
      async run(_, userIds) {
        const rows = await shopDb().$queryRawUnsafe<SessionId[]>(
          `SELECT user_id AS userId, token FROM closed_session WHERE user_id IN (${userIds})`,
        );
        const byUser = groupBy(rows, ({ userId }) => userId);
        return userIds.map((userId) => (byUser.get(userId) ?? []).map(({ token }) => token));
      },
    }),
);

/** Read these after the account, so that they are no older than its revision. */
export function closedTokens(userId: number): Promise<string[]> {
  return reads().add(0, userId);
}
