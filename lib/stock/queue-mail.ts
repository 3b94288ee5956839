import { mailIsOn } from "@/lib/platform/mail";
import type { Transaction } from "@/lib/platform/mysql/db";
import { timeSql } from "@/lib/platform/mysql/sql";

/** About a reservation. */
export type ReservationMail = "held" | "released";

/** About an order's event. */
export type OrderMail = "transfer" | "paymentFailed" | "paid" | "shipped" | "refunded" | "ended";

/** In the change's own transaction, so that a mail is owed exactly when the change happened. */
export async function queueMail(
  tx: Transaction,
  kind: ReservationMail | OrderMail,
  aboutIds: number[],
): Promise<void> {
  if (!mailIsOn() || aboutIds.length === 0) return;
  const dueAt = timeSql(Date.now());
  await tx.$executeRawUnsafe(
    `INSERT INTO sale_mail (about_id, kind, due_at) VALUES ${aboutIds.map((id) => `(${id},'${kind}',${dueAt})`)}`,
  );
}
