import { saleDb, transact } from "@/lib/platform/mysql/db";
import { DELETED } from "@/lib/sales/sale-events";
import { readSale } from "@/lib/sales/sale-store";
import { lockSale } from "@/lib/stock/locks";
import { announceChange } from "@/lib/stock/sync";
import type { Answer } from "./form/sale-form";
import { writeListings } from "./write-listings";

/** Frees the draft's units, and leaves its lines in the log. A sale that has been public may have orders, and stays. */
export async function deleteDraft(saleId: number, actor: string): Promise<Answer> {
  const answer = await transact(saleDb(), async (tx): Promise<Answer> => {
    await lockSale(tx, saleId);
    const sale = await readSale(saleId, tx);
    if (!sale) return {};
    if (sale.status !== "draft") return { problems: { form: { code: "not-a-draft" } } };
    await writeListings(tx, saleId, sale.listings, [], actor);
    const own = { where: { saleId } };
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
