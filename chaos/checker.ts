import type { Connection, RowDataPacket } from "mysql2/promise";
import type { Purchase, Round } from "./record";

// Compares what the clients were told with MySQL's rows. It imports nothing of the shop, and adds up in its own way.

const UNKNOWN = ["BUSY", "NO_REPLY"];
const GRANTED = ["OK", "REPEATED_REQUEST"];
const HOLDING = ["unpaid", "paid", "shipped"];

type Order = RowDataPacket & {
  id: number;
  item_id: number;
  quantity: number;
  status: string;
  via: Purchase["via"];
  buyer: string;
  request_key: string;
  created_at: Date;
  released_at: Date | null;
  hold_endings: number;
  payments: number;
  refunds: number;
};

async function readOrders(db: Connection, saleId: number): Promise<Order[]> {
  const [orders] = await db.query<Order[]>(
    `SELECT o.id, item_id, quantity, status, created_at, IF(user_id = 0, 'api', 'shop') AS via,
       CONVERT(request_key USING utf8mb4) AS request_key, COALESCE(email, CONVERT(api_buyer USING utf8mb4) COLLATE utf8mb4_bin) AS buyer,
       (SELECT MIN(at) FROM order_history WHERE order_id = o.id AND to_status IN ('cancelled', 'expired', 'refunded')) AS released_at,
       (SELECT COUNT(*) FROM order_history WHERE order_id = o.id AND from_status = 'unpaid') AS hold_endings,
       (SELECT COUNT(*) FROM payment WHERE order_id = o.id) AS payments,
       (SELECT COUNT(*) FROM refund JOIN payment ON payment.id = payment_id WHERE payment.order_id = o.id) AS refunds
     FROM seckill_order o LEFT JOIN seckill_user u ON u.id = user_id WHERE sale_id = ? AND quantity > 0`,
    [saleId],
  );
  return orders;
}

function* checkReplies(round: Round, orders: Order[]): Generator<string> {
  const unclaimed = new Set(orders);
  for (const { via, buyer, key, itemId, quantity, replies } of round.purchases) {
    const own = orders.filter(
      (order) => order.request_key === key && order.via === via && order.buyer === buyer,
    );
    const [order] = own;
    const name = `${buyer}'s key ${key} (${replies.map(({ code }) => code).join(", ")})`;
    for (const claimed of own) unclaimed.delete(claimed);
    if (own.length > 1) yield `two orders for one key: ${name}`;
    if (order && (order.item_id !== itemId || order.quantity !== quantity))
      yield `an order for something else: ${name}`;
    const grants = replies.filter(({ code }) => GRANTED.includes(code));
    if (grants.some(({ orderId }) => !own.some(({ id }) => id === (orderId ?? id))))
      yield `an OK without its order: ${name}`;
    const refusedOnly = grants.length === 0 && !replies.some(({ code }) => UNKNOWN.includes(code));
    if (order && refusedOnly) yield `an order for a refused request: ${name}`;
  }
  for (const order of unclaimed) {
    // No client can send a key with a space: those are the line's offers.
    const offered = order.request_key.includes(" ") && round.joiners.includes(order.buyer);
    if (!offered) yield `an order that nobody asked for: ${order.id}`;
  }
}

function* checkEndings(round: Round, orders: Order[]): Generator<string> {
  for (const { id, via, status, request_key: key, hold_endings, payments, refunds } of orders) {
    if (via === "api") {
      if (round.cancelledKeys.includes(key) && status !== "cancelled")
        yield `a cancelled deduction holds stock: ${id}`;
      if (!round.cancelAskedKeys.includes(key) && status !== "paid")
        yield `a deduction was released unasked: ${id}`;
      continue;
    }
    if (hold_endings !== (status === "unpaid" ? 0 : 1)) yield `a hold ended ${hold_endings} times: ${id}`;
    if (round.paid.includes(id) && status !== "paid") yield `a confirmed payment is gone: ${id} is ${status}`;
    if (round.cancelled.includes(id) && HOLDING.includes(status))
      yield `a confirmed cancel is gone: ${id} is ${status}`;
    if (payments - refunds !== (status === "paid" ? 1 : 0))
      yield `money does not match: ${id} is ${status}, with ${payments} payments and ${refunds} refunds`;
  }
}

/** At every moment, not only at the end. */
function* checkLimits(round: Round, orders: Order[]): Generator<string> {
  const moves = orders.flatMap((order) => [
    { order, at: order.created_at.getTime(), units: order.quantity },
    ...(order.released_at ? [{ order, at: order.released_at.getTime(), units: -order.quantity }] : []),
  ]);
  const holdings = new Map<string, number>();
  for (const { order, units } of moves.sort((a, b) => a.at - b.at || a.units - b.units)) {
    const holder = `${order.buyer} of item ${order.item_id}`;
    const held = (holdings.get(holder) ?? 0) + units;
    holdings.set(holder, held);
    if (held > (round.limits[order.item_id] as number)) yield `above the limit: ${holder} held ${held}`;
  }
}

function* checkStock(round: Round, orders: Order[], items: RowDataPacket[]): Generator<string> {
  for (const { item_id, stock_listed, stock_count } of items) {
    const holding = orders.filter((order) => order.item_id === item_id && HOLDING.includes(order.status));
    const taken = holding.reduce((units, order) => units + order.quantity, 0);
    if (stock_count < 0 || stock_count + taken !== stock_listed)
      yield `stock does not add up: item ${item_id} lists ${stock_listed}, with ${stock_count} left and ${taken} taken`;
    if (!round.stocks[item_id]?.includes(stock_listed))
      yield `stock that nobody listed: item ${item_id} lists ${stock_listed}`;
  }
}

/** Every broken promise, in words. */
export async function check(db: Connection, round: Round): Promise<{ orders: number; problems: string[] }> {
  await db.query("START TRANSACTION WITH CONSISTENT SNAPSHOT");
  const orders = await readOrders(db, round.saleId);
  const [items] = await db.query<RowDataPacket[]>("SELECT * FROM seckill_goods WHERE sale_id = ?", [
    round.saleId,
  ]);
  const [entries] = await db.query<RowDataPacket[]>(
    "SELECT ticket, email FROM line_entry JOIN seckill_user u ON u.id = user_id WHERE sale_id = ?",
    [round.saleId],
  );
  await db.query("COMMIT");
  const lostTickets = round.tickets.filter(
    ({ buyer, ticket }) => !entries.some((entry) => entry.ticket === ticket && entry.email === buyer),
  );
  return {
    orders: orders.length,
    problems: [
      ...checkReplies(round, orders),
      ...checkEndings(round, orders),
      ...checkLimits(round, orders),
      ...checkStock(round, orders, items),
      ...lostTickets.map(({ buyer, ticket }) => `a ticket without its entry: ${buyer}'s ${ticket}`),
    ],
  };
}
