import { hash, randomBytes } from "node:crypto";
import type { DrawStage } from "@/lib/platform/generated/client";
import { saleDb, type Transaction } from "@/lib/platform/mysql/db";

/** A sale gets one secret, ever: it keeps it when its mode is switched away and back. */
export async function commitToSecret(tx: Transaction, saleId: number): Promise<void> {
  const secret = randomBytes(32);
  const commitment = hash("sha256", secret);
  await tx.draw.createMany({
    data: { saleId, commitment, secret: secret.toString("hex") },
    skipDuplicates: true,
  });
}

/** A sale that has never been a draw counts as open. */
export async function readDrawStage(saleId: number, db: Transaction = saleDb()): Promise<DrawStage> {
  const [draw] = await db.$queryRaw<{ stage: DrawStage }[]>`SELECT stage FROM draw WHERE sale_id = ${saleId}`;
  return draw?.stage ?? "open";
}

/** Lets nobody else into the draw. Whoever orders it first waits for the entries in flight, under all the locks. */
export async function closeDraw(tx: Transaction, saleId: number): Promise<void> {
  await tx.$executeRaw`UPDATE draw SET stage = 'frozen' WHERE sale_id = ${saleId} AND stage = 'open'`;
}
