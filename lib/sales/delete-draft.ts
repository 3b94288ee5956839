import { saleDb, transact } from "@/lib/infra/db";
import { lockSale } from "./locks";
import type { Answer } from "./sale-form";
import { announceChange } from "./sync";

/** The last event of a deleted draft. Its detail is the name, by which the log goes on calling it. */
export const DELETED = "deleted";

/** Frees the draft's units. A sale that has been public may have orders, and stays. */
export async function deleteDraft(saleId: number, actor: string): Promise<Answer> {
  const answer = await transact(saleDb(), async (tx): Promise<Answer> => {
    await lockSale(tx, saleId);
    const sale = await tx.sale.findUnique({ where: { id: saleId }, select: { name: true, status: true } });
    if (!sale) return {};
    if (sale.status !== "draft") return { problems: { form: { code: "not-a-draft" } } };
    const own = { where: { saleId } };
    await tx.stockAdjustment.deleteMany(own);
    await tx.item.deleteMany(own);
    await tx.listing.deleteMany(own);
    await tx.saleRule.deleteMany(own);
    await tx.draw.deleteMany(own);
    await tx.sale.deleteMany({ where: { id: saleId } });
    await tx.saleEvent.createMany({
      data: { saleId, actor, action: DELETED, detail: sale.name, at: new Date() },
    });
    return {};
  });
  await announceChange(saleId);
  return answer;
}
