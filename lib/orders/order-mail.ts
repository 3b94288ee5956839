import type { Transaction } from "@/lib/infra/db";
import type { OrderMailKind } from "@/lib/infra/generated/client";
import { mailIsOn } from "@/lib/infra/mail";
import { timeSql } from "@/lib/infra/sql";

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
