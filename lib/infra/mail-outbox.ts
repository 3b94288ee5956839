import { transact } from "./db";
import type { PrismaClient } from "./generated/client";
import { log, logTrouble } from "./log";
import type { Mail } from "./mail-layout";
import { isRefusedForGood, sendMail } from "./mail-transport";
import { settings } from "./settings";

const MAILS_PER_BATCH = 16;
const BATCH_TIMEOUT_MS = 60_000;
/** A claim outlasts its batch, so another process takes a mail over only from one that has died. */
const CLAIM_MS = BATCH_TIMEOUT_MS + 30_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 300_000;
/** About a day. */
const MAX_ATTEMPTS = 300;

export type Outbox<Kind extends string = string> = {
  db: () => PrismaClient;
  table: "order_mail" | "account_mail";
  /** The column that says what a mail is about. */
  about: "order_id" | "user_id";
  /** The mail for each of those ids that is still worth one. */
  write(kind: Kind, ids: number[]): Promise<Map<number, Mail>>;
};

/** `attempts` counts the earlier ones. */
type Claimed = { id: number; aboutId: number; attempts: number };

/** Reads one index entry of each kind, however long the outbox is. */
export async function dueKinds({ db, table }: Outbox): Promise<string[]> {
  const rows = await db().$queryRawUnsafe<{ kind: string }[]>(
    `SELECT kind FROM ${table} GROUP BY kind HAVING MIN(due_at) <= ?`,
    new Date(),
  );
  return rows.map(({ kind }) => kind);
}

function claim({ db, table, about }: Outbox, kind: string): Promise<Claimed[]> {
  return transact(db(), async (tx) => {
    const rows = await tx.$queryRawUnsafe<Claimed[]>(
      `SELECT id, ${about} AS aboutId, attempts FROM ${table} WHERE kind = ? AND due_at <= ?
       ORDER BY due_at LIMIT ${MAILS_PER_BATCH} FOR UPDATE SKIP LOCKED`,
      ...[kind, new Date()],
    );
    if (rows.length === 0) return rows;
    await tx.$executeRawUnsafe(
      `UPDATE ${table} SET attempts = attempts + 1, due_at = ? WHERE id IN (${rows.map(({ id }) => id)})`,
      new Date(Date.now() + CLAIM_MS),
    );
    return rows;
  });
}

async function remove({ db, table }: Outbox, rows: Claimed[]): Promise<void> {
  if (rows.length > 0)
    await db().$executeRawUnsafe(`DELETE FROM ${table} WHERE id IN (${rows.map(({ id }) => id)})`);
}

async function postpone({ db, table }: Outbox, { id, attempts }: Claimed): Promise<void> {
  const dueAt = new Date(Date.now() + Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS));
  await db().$executeRawUnsafe(`UPDATE ${table} SET due_at = ? WHERE id = ?`, dueAt, id);
}

/** Sends a batch of one kind. Returns how many mails have left the outbox. */
export async function sendBatch(outbox: Outbox, kind: string): Promise<number> {
  const { name: shopName } = await settings();
  const deadline = Date.now() + BATCH_TIMEOUT_MS;
  const rows = await claim(outbox, kind);
  if (rows.length === 0) return 0;
  const mails = await outbox.write(
    kind,
    rows.map(({ aboutId }) => aboutId),
  );
  const pointless = rows.filter(({ aboutId }) => !mails.has(aboutId));
  await remove(outbox, pointless);

  let gone = pointless.length;
  const deliver = async (row: Claimed): Promise<void> => {
    const mail = mails.get(row.aboutId);
    if (!mail) return;
    try {
      await sendMail(mail, shopName, AbortSignal.timeout(Math.max(0, deadline - Date.now())));
    } catch (error) {
      if (!isRefusedForGood(error) && row.attempts + 1 < MAX_ATTEMPTS) {
        logTrouble("A mail could not be sent, and will be tried again", error);
        return postpone(outbox, row);
      }
      log().warn(
        { kind, [outbox.about]: row.aboutId, error: String(error).slice(0, 500) },
        "A mail is given up",
      );
    }
    await remove(outbox, [row]);
    gone++;
  };
  await Promise.all(rows.map(deliver));
  return gone;
}
