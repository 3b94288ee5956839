import type { ReactNode } from "react";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";

/** Sends with a form what its page showed of these orders' addresses and contents. */
export function PackingShown({
  orders,
}: {
  orders: Pick<MerchantOrder, "id" | "packingVersion">[];
}): ReactNode {
  return orders.map(({ id, packingVersion }) => (
    <input key={id} type="hidden" name={`packing-${id}`} value={packingVersion} />
  ));
}
