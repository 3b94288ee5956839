import type { ChannelName } from "@/lib/notify/channels/delivery";
import { loadRecipients } from "@/lib/notify/outbox/recipients";
import { readEvents } from "@/lib/orders/events";
import { readOrders } from "@/lib/orders/order-store";
import { saleDb } from "@/lib/platform/mysql/db";
import type { Settings } from "@/lib/shop/settings";
import { isAboutReservation } from "@/lib/stock/queue-mail";
import type { Reservation } from "@/lib/stock/reservation";
import { readReservations } from "@/lib/stock/reservation-store";
import { isAboutEntry, readEntryNews } from "./entry-news";
import { type News, orderNews, reservationNews } from "./sale-news";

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

async function ofReservations(
  kind: string,
  ids: number[],
  channel: ChannelName,
  shop: Settings,
): Promise<Map<number, News>> {
  const found = await readReservations(saleDb(), ids);
  const reservations = kind === "held" ? await stillHeld(found) : found;
  const [buyers, items] = await Promise.all([
    loadRecipients(
      channel,
      reservations.map(({ userId }) => userId),
    ),
    saleDb().item.findMany({ where: { OR: reservations.map(({ saleId, itemId }) => ({ saleId, itemId })) } }),
  ]);
  const news = new Map<number, News>();
  for (const reservation of reservations) {
    const buyer = buyers.find(({ id }) => id === reservation.userId);
    const item = items.find(
      ({ saleId, itemId }) => saleId === reservation.saleId && Number(itemId) === reservation.itemId,
    );
    const sold = { ...reservation, name: item?.title ?? "", label: item?.label ?? "" };
    if (buyer) news.set(reservation.id, reservationNews(sold, buyer, shop));
  }
  return news;
}

async function ofEvents(ids: number[], channel: ChannelName, shop: Settings): Promise<Map<number, News>> {
  const events = await readEvents(ids);
  const orders = await readOrders(events.map(({ orderId }) => orderId));
  const buyers = await loadRecipients(
    channel,
    orders.map(({ userId }) => userId),
  );
  const news = new Map<number, News>();
  for (const event of events) {
    const order = orders.find(({ id }) => id === event.orderId);
    const buyer = buyers.find(({ id }) => id === order?.userId);
    const told = order && buyer && orderNews(event, order, buyer, shop);
    if (told) news.set(event.id, told);
  }
  return news;
}

/** For each of those reservations, entries or events that is still worth telling, and whose buyer the channel reaches. */
export function readNews(
  kind: string,
  ids: number[],
  channel: ChannelName,
  shop: Settings,
): Promise<Map<number, News>> {
  if (isAboutEntry(kind)) return readEntryNews(kind, ids, channel, shop);
  return isAboutReservation(kind) ? ofReservations(kind, ids, channel, shop) : ofEvents(ids, channel, shop);
}
