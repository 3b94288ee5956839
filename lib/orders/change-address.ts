import { saveAddress } from "@/lib/accounts/profile";
import type { Shopper } from "@/lib/accounts/shopper";
import type { Address } from "@/lib/base/address";
import { saleDb } from "@/lib/infra/db";
import { compileRules, firstFailedRule } from "@/lib/sales/admission";
import { readRules } from "@/lib/sales/sale-store";
import type { MyOrder } from "./my-orders";
import { AWAITING_SHIPMENT } from "./order";

export type AddressRefusal = "cityNotServed" | "countryNotServed" | "addressFixed";

/** The rules are those of today, so a city or country that the order already has is not judged again. */
async function refuseDestination(order: MyOrder, address: Address): Promise<AddressRefusal | undefined> {
  const rules = await readRules(order.saleId);
  for (const field of ["country", "city"] as const) {
    if (address[field] === order.shipTo?.[field]) continue;
    const admission = compileRules(rules.filter(({ kind }) => kind === field));
    if (!Array.isArray(admission) || firstFailedRule(admission, address, Date.now()))
      return `${field}NotServed`;
  }
  return undefined;
}

/** Sets where a shopper's own order goes, until it is shipped. An account without an address keeps this one. */
export async function changeAddress(
  shopper: Shopper,
  order: MyOrder,
  address: Address,
): Promise<AddressRefusal | undefined> {
  const refusal = await refuseDestination(order, address);
  if (refusal) return refusal;
  const { count } = await saleDb().order.updateMany({
    where: { id: order.id, status: { in: AWAITING_SHIPMENT } },
    data: { shipTo: JSON.stringify(address) },
  });
  if (count === 0) return "addressFixed";
  if (!shopper.address) await saveAddress(shopper.id, address);
  return undefined;
}
