import { readEvents } from "@/lib/orders/events";
import { readOrders } from "@/lib/orders/order-store";
import { saleDb } from "@/lib/platform/mysql/db";
import { settings } from "@/lib/shop/settings";
import type { OrderMail, ReservationMail } from "@/lib/stock/queue-mail";
import type { Reservation } from "@/lib/stock/reservation";
import { readReservations } from "@/lib/stock/reservation-store";
import type { Mail } from "./mail-layout";
import type { Outbox } from "./mail-outbox";
import { loadRecipients } from "./recipients";
import { orderMail, reservationMail } from "./sale-mail";

/** Those that are still held, for a shopper who has not chosen a way to pay. */
async function stillHeld(reservations: Reservation[]): Promise<Reservation[]> {
  const orders = await readOrders(reservations.flatMap(({ orderId }) => orderId ?? []));
  return reservations.filter(
    ({ status, payBy, orderId }) =>
      status === "unpaid" &&
      Number(payBy) > Date.now() &&
      !orders.some(({ id, method }) => id === orderId && method),
  );
}

async function writeForReservations(kind: ReservationMail, ids: number[]): Promise<Map<number, Mail>> {
  const found = await readReservations(saleDb(), ids);
  const reservations = kind === "held" ? await stillHeld(found) : found;
  const [shop, buyers, items] = await Promise.all([
    settings(),
    loadRecipients(reservations.map(({ userId }) => userId)),
    saleDb().item.findMany({ where: { OR: reservations.map(({ saleId, itemId }) => ({ saleId, itemId })) } }),
  ]);
  const mails = new Map<number, Mail>();
  for (const reservation of reservations) {
    const buyer = buyers.find(({ id }) => id === reservation.userId);
    const item = items.find(
      ({ saleId, itemId }) => saleId === reservation.saleId && Number(itemId) === reservation.itemId,
    );
    const sold = { ...reservation, name: item?.title ?? "", label: item?.label ?? "" };
    if (buyer) mails.set(reservation.id, reservationMail(sold, buyer, shop));
  }
  return mails;
}

async function writeForEvents(ids: number[]): Promise<Map<number, Mail>> {
  const events = await readEvents(ids);
  const orders = await readOrders(events.map(({ orderId }) => orderId));
  const [shop, buyers] = await Promise.all([settings(), loadRecipients(orders.map(({ userId }) => userId))]);
  const mails = new Map<number, Mail>();
  for (const event of events) {
    const order = orders.find(({ id }) => id === event.orderId);
    const buyer = buyers.find(({ id }) => id === order?.userId);
    const mail = order && buyer && orderMail(event, order, buyer, shop);
    if (mail) mails.set(event.id, mail);
  }
  return mails;
}

export const saleOutbox: Outbox<ReservationMail | OrderMail> = {
  db: saleDb,
  table: "sale_mail",
  about: "about_id",
  write: (kind, ids) =>
    kind === "held" || kind === "released" ? writeForReservations(kind, ids) : writeForEvents(ids),
};
