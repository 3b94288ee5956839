import { backoffMs } from "@/lib/platform/backoff";
import type { PrismaClient } from "@/lib/platform/generated/client";
import { log, logTrouble } from "@/lib/platform/log";
import { transact } from "@/lib/platform/mysql/db";
import { settings } from "@/lib/shop/settings";
import type { Mail } from "./mail-layout";
import { type Delivery, sendMail } from "./mail-transport";

const BATCH_TIMEOUT_MS = 60_000;
/** A claim outlasts its batch, so another process takes a mail over only from one that has died. */
const CLAIM_MS = BATCH_TIMEOUT_MS + 30_000;
const LONGEST_RETRY_MS = 300_000;
const ATTEMPTS_IN_FIRST_DAY = 300;
const RETRY_AFTER_FIRST_DAY_MS = 3_600_000;

export type Outbox<Kind extends string = string> = {
  db: () => PrismaClient;
  table: "sale_mail" | "account_mail";
  /** The column that says what a mail is about. */
  about: "about_id" | "user_id";
  /** The mail for each of those ids that is still worth one. */
  write(kind: Kind, ids: number[]): Promise<Map<number, Mail>>;
};

/** The due mail of one kind: either that which has not been tried yet, or that which has. */
export type Queue = { outbox: Outbox; kind: string; retries: boolean };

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

function claim({ outbox: { db, table, about }, kind, retries }: Queue, size: number): Promise<Claimed[]> {
  return transact(db(), async (tx) => {
    const rows = await tx.$queryRawUnsafe<Claimed[]>(
      `SELECT id, ${about} AS aboutId, attempts FROM ${table} WHERE kind = ? AND due_at <= ?
       AND attempts ${retries ? ">" : "="} 0 ORDER BY due_at LIMIT ${size} FOR UPDATE SKIP LOCKED`,
      ...[kind, new Date()],
    );
    if (rows.length === 0) return [];
    await tx.$executeRawUnsafe(
      `UPDATE ${table} SET attempts = attempts + 1, due_at = ? WHERE id IN (${rows.map(({ id }) => id)})`,
      new Date(Date.now() + CLAIM_MS),
    );
    return rows.map((row) => ({ ...row, aboutId: Number(row.aboutId) }));
  });
}

async function remove({ db, table }: Outbox, rows: Claimed[]): Promise<void> {
  if (rows.length > 0)
    await db().$executeRawUnsafe(`DELETE FROM ${table} WHERE id IN (${rows.map(({ id }) => id)})`);
}

async function postpone({ db, table }: Outbox, { id, attempts }: Claimed): Promise<void> {
  const waitMs =
    attempts < ATTEMPTS_IN_FIRST_DAY ? backoffMs(attempts, LONGEST_RETRY_MS) : RETRY_AFTER_FIRST_DAY_MS;
  const dueAt = new Date(Date.now() + waitMs);
  await db().$executeRawUnsafe(`UPDATE ${table} SET due_at = ? WHERE id = ?`, dueAt, id);
}

/** Only the recipient's fault ends a mail. Any other is the shop's to mend, however long that takes. */
function isHopeless({ fault }: Delivery, { attempts }: Claimed): boolean {
  return fault === "recipient" || (fault === "recipientForNow" && attempts >= ATTEMPTS_IN_FIRST_DAY);
}

/** Returns how each mail that was still worth sending fared, or undefined if the queue is empty. */
export async function sendBatch(queue: Queue, size: number): Promise<Delivery[] | undefined> {
  const { outbox, kind } = queue;
  const { name: shopName } = await settings();
  const deadline = Date.now() + BATCH_TIMEOUT_MS;
  const rows = await claim(queue, size);
  if (rows.length === 0) return undefined;
  const mails = await outbox.write(
    kind,
    rows.map(({ aboutId }) => aboutId),
  );
  const pointless = rows.filter(({ aboutId }) => !mails.has(aboutId));
  await remove(outbox, pointless);

  const deliver = async (row: Claimed, mail: Mail): Promise<Delivery> => {
    const delivery = await sendMail(mail, shopName, AbortSignal.timeout(Math.max(0, deadline - Date.now())));
    if (!delivery.fault) {
      await remove(outbox, [row]);
    } else if (isHopeless(delivery, row)) {
      log().warn({ kind, [outbox.about]: row.aboutId, error: delivery.answer }, "A mail is given up");
      await remove(outbox, [row]);
    } else {
      logTrouble("A mail could not be sent, and will be tried again", delivery.answer);
      await postpone(outbox, row);
    }
    return delivery;
  };
  return Promise.all(
    rows.flatMap((row) => {
      const mail = mails.get(row.aboutId);
      return mail ? deliver(row, mail) : [];
    }),
  );
}
