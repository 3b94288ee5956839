import { saveAddress } from "@/lib/accounts/profile";
import type { Shopper } from "@/lib/accounts/shopper";
import type { Address } from "@/lib/base/address";
import { saleDb, type Transaction, transact } from "@/lib/platform/mysql/db";
import { compileRules, firstFailedRule } from "@/lib/sales/admission";
import { readRules } from "@/lib/sales/sale-store";
import { AWAITING_SHIPMENT } from "@/lib/stock/order";
import type { MyOrder } from "./my-orders";

export type AddressRefusal = "cityNotServed" | "countryNotServed" | "addressFixed";

/** The rules are those of today, so a city or country that the order already has is not judged again. */
async function refuseDestination(order: MyOrder, address: Address): Promise<AddressRefusal | undefined> {
  for (const field of ["country", "city"] as const) {
    if (address[field] === order.shipTo?.[field]) continue;
    const admission = compileRules(await readRules(order.saleId, field));
    if (!Array.isArray(admission) || firstFailedRule(admission, address, Date.now()))
      return `${field}NotServed`;
  }
  return undefined;
}

async function writeAddress(tx: Transaction, orderId: number, address: Address): Promise<boolean> {
  const { count } = await tx.order.updateMany({
    where: { id: orderId, status: { in: AWAITING_SHIPMENT } },
    data: { shipTo: JSON.stringify(address) },
  });
  if (count === 0) return false;
  // The merchant may have printed a paid order's label already.
  const note = `→ ${address.street}, ${address.city}`;
  await tx.$executeRaw`
    INSERT INTO order_history (order_id, from_status, to_status, actor, note, at)
    SELECT id, status, status, 'shopper', ${note}, ${new Date()} FROM seckill_order
    WHERE id = ${orderId} AND status = 'paid'`;
  return true;
}

/** Sets where a shopper's own order goes, until it is shipped. An account without an address keeps this one. */
export async function changeAddress(
  shopper: Shopper,
  order: MyOrder,
  address: Address,
): Promise<AddressRefusal | undefined> {
  const refusal = await refuseDestination(order, address);
  if (refusal) return refusal;
  if (!(await transact(saleDb(), (tx) => writeAddress(tx, order.id, address)))) return "addressFixed";
  if (!shopper.address) await saveAddress(shopper.id, address);
  return undefined;
}
