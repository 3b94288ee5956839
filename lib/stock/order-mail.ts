import type { OrderMailKind } from "@/lib/platform/generated/client";
import { mailIsOn } from "@/lib/platform/mail";
import type { Transaction } from "@/lib/platform/mysql/db";
import { timeSql } from "@/lib/platform/mysql/sql";

/** In the order's own transaction, so that a mail is owed exactly when the change happened. */
export async function queueOrderMail(
  tx: Transaction,
  kind: OrderMailKind,
  orderIds: number[],
): Promise<void> {
  if (!mailIsOn() || orderIds.length === 0) return;
  const dueAt = timeSql(Date.now());
  await tx.$executeRawUnsafe(
    `INSERT INTO order_mail (order_id, kind, due_at) VALUES ${orderIds.map((id) => `(${id},'${kind}',${dueAt})`)}`,
  );
}
