import { dropSessions } from "@/lib/accounts/sessions/sessions";
import { cancelOrders } from "@/lib/orders/release-orders";
import { refundOrder } from "@/lib/payments/refunds/refund-order";
import { saleDb, shopDb, transact } from "@/lib/platform/mysql/db";
import { updateSale } from "@/lib/sales/edit/save-sale";
import { cancelHolds, MAX_PER_TRANSACTION } from "@/lib/stock/release";
import { ACTOR } from "./rehearsal";

const SHOPPERS_PER_DELETE = 2000;

async function removeShoppers(emails: string[], keptIds: Set<number>): Promise<void> {
  const users = await shopDb().user.findMany({ where: { email: { in: emails } }, select: { id: true } });
  const all = users.map(({ id }) => id);
  if (all.length === 0) return;
  await Promise.all(all.map((id) => dropSessions(id)));
  const ids = all.filter((id) => !keptIds.has(id));
  await transact(shopDb(), async (tx) => {
    await tx.accountMail.deleteMany({ where: { userId: { in: all } } });
    await tx.address.deleteMany({ where: { userId: { in: ids } } });
    await tx.user.deleteMany({ where: { id: { in: ids } } });
    // Whoever is kept becomes an ordinary demo account, which gets no mail.
    await tx.$executeRawUnsafe(
      `UPDATE seckill_user SET email = CONCAT(SUBSTRING_INDEX(email, '@', 1), '@demo.example') WHERE id IN (${all})`,
    );
  });
}

async function orderIds(saleId: number, status: "unpaid" | "paid"): Promise<number[]> {
  const orders = await saleDb().order.findMany({ where: { saleId, status }, select: { id: true } });
  return orders.map(({ id }) => id);
}

/** In the order in which a unit moves on, so that a checkout which is still under way is caught by a later step. */
async function takeUnitsBack(saleId: number, reservationIds: number[]): Promise<void> {
  await cancelHolds(reservationIds, "system");
  const unpaid = await orderIds(saleId, "unpaid");
  while (unpaid.length > 0) await cancelOrders(unpaid.splice(0, MAX_PER_TRANSACTION), ACTOR);
  for (const id of await orderIds(saleId, "paid")) await refundOrder(id, {}, { restock: true, actor: ACTOR });
}

async function forgetMail(saleId: number): Promise<void> {
  await saleDb().$executeRaw`
    DELETE m FROM sale_mail m JOIN reservation r ON r.id = m.about_id
    WHERE m.kind IN ('held', 'released') AND r.sale_id = ${saleId}`;
  await saleDb().$executeRaw`
    DELETE m FROM sale_mail m JOIN order_event e ON e.id = m.about_id JOIN shop_order o ON o.id = e.order_id
    WHERE m.kind IN ('transfer', 'paymentFailed', 'paid', 'shipped', 'refunded', 'ended') AND o.sale_id = ${saleId}`;
}

/**
 * Ends and hides the sale, releases its holds, refunds its orders and drops its unsent mail, so that it adds nothing to
 * the revenue or to the orders to ship. Its shoppers are logged out, and only those whom a reservation names are kept.
 */
export async function clearRehearsal(saleId: number, emails: string[]): Promise<void> {
  await updateSale(saleId, (sale) => ({ ...sale, storefront: false, endTime: Date.now() }), ACTOR);
  const held = await saleDb().reservation.findMany({ where: { saleId }, select: { id: true, userId: true } });
  const buyerIds = new Set(held.map(({ userId }) => userId));
  for (let from = 0; from < emails.length; from += SHOPPERS_PER_DELETE)
    await removeShoppers(emails.slice(from, from + SHOPPERS_PER_DELETE), buyerIds);
  await takeUnitsBack(
    saleId,
    held.map(({ id }) => id),
  );
  await forgetMail(saleId);
}
