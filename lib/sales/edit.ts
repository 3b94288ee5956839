import { saleDb, type Transaction, transact } from "@/lib/infra/db";
import { catalogProblem } from "./catalog-claims";
import { lockSale } from "./locks";
import type { ListedSale } from "./sale";
import { readSale } from "./sale-store";
import type { SaleProblem } from "./sale-terms";
import { announceChange } from "./sync";

export type EditResult = { sale: ListedSale; problem?: undefined } | { problem: SaleProblem };

/** Thrown only to roll the transaction back. */
class Refused extends Error {
  constructor(readonly problem: SaleProblem) {
    super(problem.code);
  }
}

/**
 * The frame around every edit of a sale: `write` runs under all the sale's locks and returns the sale's id,
 * or a problem. The result is then checked against the catalogue, and either all of it is kept or none.
 */
export async function editSale(
  saleId: number | undefined,
  write: (tx: Transaction, current: ListedSale | undefined) => Promise<number | SaleProblem>,
): Promise<EditResult> {
  try {
    const { before, after } = await transact(saleDb(), async (tx) => {
      if (saleId !== undefined) await lockSale(tx, saleId);
      const before = saleId === undefined ? undefined : await readSale(saleId, tx);
      if (saleId !== undefined && !before) throw new Refused({ code: "NOT_FOUND" });
      const written = await write(tx, before);
      if (typeof written !== "number") throw new Refused(written);
      const after = (await readSale(written, tx)) as ListedSale;
      const problem = await catalogProblem(tx, before, after);
      if (problem) throw new Refused(problem);
      return { before, after };
    });
    const counts = new Map(
      before?.listings.flatMap(({ items }) => items.map((item) => [item.itemId, item.stockCount])),
    );
    const items = after.listings.flatMap((listing) => listing.items);
    await announceChange(
      after.id,
      items.filter((item) => counts.has(item.itemId) && counts.get(item.itemId) !== item.stockCount),
    );
    return { sale: after };
  } catch (error) {
    if (error instanceof Refused) return { problem: error.problem };
    throw error;
  }
}

export type SaleAction = "created" | "edited" | "published" | "paused" | "resumed" | "ended";

/** `changed` names what an edit changed. */
export async function recordSaleEvent(
  tx: Transaction,
  saleId: number,
  actor: string,
  action: SaleAction,
  changed: string[] = [],
): Promise<void> {
  await tx.saleEvent.createMany({
    data: { saleId, actor, action, detail: changed.join(","), at: new Date() },
  });
}
