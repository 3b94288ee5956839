import { withAccountNames } from "@/lib/accounts/account-names";
import type { Reservation as Row } from "@/lib/platform/generated/client";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { textOf } from "@/lib/platform/mysql/sql";
import { API_SCOPE } from "@/lib/stock/reservation";
import { readNames, type Shopper } from "./merchant-orders";

/** A hold that was not checked out, or a stock API deduction, as the merchant sees it. */
export type MerchantReservation = Omit<Row, "apiBuyer" | "requestKey"> & {
  name: string;
  label: string;
  sku: string;
  saleName: string;
  shopper?: Shopper;
  /** A deduction's own ids. */
  outside?: { orderId: string; buyerId: string };
};

/** Newest first. A row of no units only bars a key that the stock API cancelled early, and is left out. */
export async function readMerchantReservations(ids: number[]): Promise<MerchantReservation[]> {
  const rows = await saleDb().reservation.findMany({
    where: { id: { in: ids }, quantity: { gt: 0 } },
    orderBy: { id: "desc" },
  });
  const [{ sales, shoppers }, items] = await Promise.all([
    readNames(rows),
    saleDb().item.findMany({ where: { listingId: { in: [...new Set(rows.map((row) => row.listingId))] } } }),
  ]);
  const variants = await shopDb().variant.findMany({
    where: { id: { in: items.flatMap(({ variantId }) => variantId ?? []) } },
    select: { id: true, sku: true },
  });
  const skus = new Map<number | null, string>(variants.map(({ id, sku }) => [id, sku]));
  const itemsByKey = new Map(items.map((item) => [`${item.saleId}:${item.itemId}`, item]));
  return (await withAccountNames(rows, "releasedBy")).map(({ apiBuyer, requestKey, ...row }) => {
    const item = itemsByKey.get(`${row.saleId}:${row.itemId}`);
    return {
      ...row,
      name: item?.title ?? "",
      label: item?.label ?? "",
      sku: skus.get(item?.variantId ?? null) ?? "",
      saleName: sales.get(row.saleId) ?? "",
      shopper: shoppers.get(row.userId),
      outside:
        row.userId === API_SCOPE
          ? { orderId: textOf(requestKey), buyerId: apiBuyer ? textOf(apiBuyer) : "" }
          : undefined,
    };
  });
}
