import { once } from "@/lib/base/once";
import { shopDb } from "@/lib/platform/mysql/db";
import { SESSION_SECONDS } from "./cookie";

// Redis may come back from an old snapshot, with a session that a logout or a new password ended, or a block undone.
// So each process also learns from MySQL which accounts changed, and distrusts older copies of them.

/** Covers a change that commits a while after its time was taken, and clocks that differ. */
const OVERLAP_MS = 30_000;
/** Most polls look back only this far, or a crowd's changes would each be read sixty times. */
const SHORT_OVERLAP_MS = 1000;
const FULL_OVERLAP_EVERY_MS = 5000;

const known = once("accountRevisions", () => ({
  /** In the order of change, so that the oldest are dropped first. */
  revisions: new Map<number, { revision: number; at: number }>(),
  polledAt: 0,
  fullyPolledAt: 0,
}));

export function latestRevision(userId: number): number {
  return known().revisions.get(userId)?.revision ?? 0;
}

export function revisionsPolledAt(): number {
  return known().polledAt;
}

export function noteRevision(userId: number, revision: number, at: number): void {
  if (revision <= latestRevision(userId)) return;
  known().revisions.delete(userId);
  known().revisions.set(userId, { revision, at });
}

export async function pollRevisions(): Promise<void> {
  const now = Date.now();
  // No session is older than this, so no earlier change can be undone.
  const horizon = now - SESSION_SECONDS * 1000;
  const { polledAt, fullyPolledAt } = known();
  const isFull = now - fullyPolledAt >= FULL_OVERLAP_EVERY_MS;
  const since = isFull ? fullyPolledAt - OVERLAP_MS : polledAt - SHORT_OVERLAP_MS;
  const rows = await shopDb().$queryRaw<{ id: number; revision: number; revised_at: Date }[]>`
    SELECT id, revision, revised_at FROM seckill_user
    WHERE revised_at > ${new Date(Math.max(horizon, since))} ORDER BY revised_at`;
  for (const row of rows) noteRevision(row.id, row.revision, row.revised_at.getTime());
  known().polledAt = now;
  if (isFull) known().fullyPolledAt = now;
  for (const [userId, { at }] of known().revisions) {
    if (at > horizon) break;
    known().revisions.delete(userId);
  }
}
