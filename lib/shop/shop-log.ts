import type { Transaction } from "@/lib/platform/mysql/db";

type Change = {
  /** `user:` and an admin's id, `api:` and a key's name, or `cli`. */
  actor: string;
  action: string;
  subject: string;
  detail?: string;
};

/** Notes who changed what in the shop group, in the transaction that changes it. */
export async function recordShopEvent(tx: Transaction, { detail = "", ...change }: Change): Promise<void> {
  await tx.shopEvent.create({ data: { ...change, detail, at: new Date() }, select: { id: true } });
}
