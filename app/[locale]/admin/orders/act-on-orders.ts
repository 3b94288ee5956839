import { refresh } from "next/cache";
import type { FormReader } from "@/app/[locale]/admin/form-reader";
import type { OrdersAnswer, Outcome, Refusal } from "@/components/admin/orders/outcome";
import { parseId } from "@/lib/base/bounds";
import { groupBy } from "@/lib/base/group-by";
import { type MerchantOrder, readMerchantOrders } from "@/lib/orders/merchant-orders";
import { ORDERS_PER_PAGE } from "@/lib/orders/search-orders";
import { logTrouble } from "@/lib/platform/log";

/** The orders that a form names: at most a page of the list. */
export function readOrderIds(form: FormReader): number[] {
  const ids = form.data.getAll("id").map((id) => parseId(String(id)));
  if (ids.length > 0 && ids.length <= ORDERS_PER_PAGE && ids.every((id) => id !== undefined))
    return [...new Set(ids)];
  form.refuse("id", { code: "problem.choose" });
  return [];
}

type BulkAction = {
  action: Outcome["action"];
  /** Changes those of one listing's orders that it can, and returns their ids. */
  change: (orders: MerchantOrder[]) => Promise<number[]>;
  /** Why an order was left as it is, where its status is not the reason. */
  obstacle?: (order: MerchantOrder) => Refusal | undefined;
};

/** Says of each order that it was changed, or why not. A fault in one listing does not stop the others. */
export async function actOnOrders(
  form: FormReader,
  ids: number[],
  { action, change, obstacle }: BulkAction,
): Promise<OrdersAnswer> {
  if (form.problems) return { problems: form.problems };
  const changed: number[] = [];
  const failed: number[] = [];
  for (const orders of groupBy(await readMerchantOrders(ids), (order) => order.listingId).values()) {
    try {
      changed.push(...(await change(orders)));
    } catch (fault) {
      logTrouble("An admin's change to orders failed", fault);
      failed.push(...orders.map(({ id }) => id));
    }
  }
  // With nothing done, the form stays open with what was typed.
  if (failed.length > 0 && changed.length === 0) return { refusal: { code: "problem.failed" } };

  const left = ids.filter((id) => !changed.includes(id));
  const asTheyAre = await readMerchantOrders(left);
  const reasonFor = (id: number): Refusal => {
    const order = asTheyAre.find((candidate) => candidate.id === id);
    if (!order) return "notFound";
    if (order.outside) return "deduction";
    return failed.includes(id) ? "failed" : (obstacle?.(order) ?? order.status);
  };
  refresh();
  const done = ids.filter((id) => changed.includes(id));
  return { outcome: { action, done, refused: left.map((id) => ({ id, reason: reasonFor(id) })) } };
}
