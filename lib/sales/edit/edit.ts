import { unpayableBecause } from "@/lib/payments/methods";
import { saleDb, type Transaction, transact } from "@/lib/platform/mysql/db";
import { catalogProblem, withCatalogStock } from "@/lib/sales/catalog-claims";
import type { ListedSale } from "@/lib/sales/sale";
import type { SaleAction } from "@/lib/sales/sale-events";
import { readSale } from "@/lib/sales/sale-store";
import { type Settings, settings } from "@/lib/shop/settings";
import { lockSale } from "@/lib/stock/locks";
import { announceChange } from "@/lib/stock/sync";
import type { SaleProblem } from "./sale-terms";

export type EditResult = { sale: ListedSale; problem?: undefined } | { problem: SaleProblem };

/** Thrown only to roll the transaction back. */
class Refused extends Error {
  constructor(readonly problem: SaleProblem) {
    super(problem.code);
  }
}

/** A sale that shoppers could not pay for before either can still be paused, restocked or ended. */
function newlyUnpayable(
  before: ListedSale | undefined,
  after: ListedSale,
  shop: Settings,
): SaleProblem | undefined {
  return before && unpayableBecause(before, shop) ? undefined : unpayableBecause(after, shop);
}

type Write = (tx: Transaction, current: ListedSale | undefined) => Promise<number | SaleProblem>;

type Options = {
  /** Those of which the edit may list more units. */
  variantIds?: (number | null)[];
  /** Slow writes, which join the transaction before it stops the sale's buyers. */
  writeFirst?: (tx: Transaction) => Promise<void>;
};

async function commit(
  saleId: number | undefined,
  write: Write,
  { variantIds = [], writeFirst }: Options,
): Promise<{ before: ListedSale | undefined; after: ListedSale }> {
  const shop = await settings();
  return withCatalogStock(variantIds, (catalog) =>
    transact(saleDb(), async (tx) => {
      await writeFirst?.(tx);
      if (saleId !== undefined) await lockSale(tx, saleId);
      const before = saleId === undefined ? undefined : await readSale(saleId, tx);
      if (saleId !== undefined && !before) throw new Refused({ code: "NOT_FOUND" });
      const written = await write(tx, before);
      if (typeof written !== "number") throw new Refused(written);
      const after = (await readSale(written, tx)) as ListedSale;
      const problem =
        (await catalogProblem(tx, catalog, before, after)) ?? newlyUnpayable(before, after, shop);
      if (problem) throw new Refused(problem);
      return { before, after };
    }),
  );
}

/**
 * The frame around every edit of a sale: `write` runs under all the sale's locks and returns the sale's id,
 * or a problem. The result is then checked against the catalogue, and either all of it is kept or none.
 */
export async function editSale(
  saleId: number | undefined,
  write: Write,
  options: Options = {},
): Promise<EditResult> {
  try {
    const { before, after } = await commit(saleId, write, options);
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
