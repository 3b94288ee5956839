import { type Check, LIVE } from "./check";

const ITEM_TOTALS = `
  SELECT i.*, COALESCE(o.live, 0) AS live, COALESCE(o.held, 0) AS held, COALESCE(o.revenue, 0) AS revenue,
    COALESCE(a.adjusted, 0) AS adjusted
  FROM seckill_goods i
  LEFT JOIN (
    SELECT sale_id, item_id, SUM(quantity) AS live, SUM(IF(status = 'unpaid', quantity, 0)) AS held,
      SUM(IF(status = 'unpaid', 0, total_minor)) AS revenue
    FROM seckill_order WHERE status IN ${LIVE} GROUP BY sale_id, item_id
  ) o USING (sale_id, item_id)
  LEFT JOIN (SELECT sale_id, item_id, SUM(delta) AS adjusted FROM stock_adjustment GROUP BY sale_id, item_id) a
    USING (sale_id, item_id)`;

export const ORDER_CHECKS: Check[] = [
  {
    promise: "No oversell",
    sql: `SELECT * FROM (${ITEM_TOTALS}) t
      WHERE stock_count < 0 OR stock_listed <> stock_count + live OR stock_listed <> adjusted
        OR held_count <> held OR revenue_minor <> revenue`,
    describe: (row) =>
      `sale ${row.sale_id}, item ${row.item_id}: ${row.stock_listed} listed (${row.adjusted} by its adjustments), ${row.stock_count} left and ${row.live} in live orders; ` +
      `${row.held_count} held (${row.held} by its orders); revenue ${row.revenue_minor} (${row.revenue} by its orders)`,
  },
  {
    promise: "No oversell",
    sql: `SELECT o.id FROM seckill_order o LEFT JOIN seckill_goods i USING (sale_id, item_id)
      WHERE o.status IN ${LIVE} AND (i.listing_id IS NULL OR i.listing_id <> o.listing_id OR o.quantity < 1)`,
    describe: (row) => `order ${row.id} holds units of no listed item`,
  },
  {
    promise: "No buyer above the limit",
    sql: `SELECT b.*, limit_per_buyer FROM (
        SELECT listing_id, user_id, api_buyer, SUM(quantity) AS units FROM seckill_order
        WHERE status IN ${LIVE} GROUP BY listing_id, user_id, api_buyer
      ) b JOIN listing ON listing.id = listing_id WHERE units > limit_per_buyer`,
    describe: (row) =>
      `listing ${row.listing_id}: buyer ${row.user_id || JSON.stringify(String(row.api_buyer))} has ${row.units} units, and the limit is ${row.limit_per_buyer}`,
  },
  {
    promise: "One request, one order",
    sql: `SELECT MIN(id) AS first_id, MAX(id) AS last_id FROM seckill_order
      GROUP BY user_id, sale_id, request_key HAVING COUNT(*) > 1`,
    describe: (row) => `orders ${row.first_id} and ${row.last_id} have the same key`,
  },
  {
    promise: "No stranded stock",
    sql: "SELECT id FROM seckill_order WHERE status = 'unpaid' AND (pay_by IS NULL OR pay_by < UTC_TIMESTAMP(3) - INTERVAL 15 SECOND)",
    describe: (row) =>
      `order ${row.id} still holds units after its time to pay (only a running shop releases them)`,
  },
  {
    promise: "A hold ends once",
    sql: `SELECT o.id, o.status, COALESCE(h.endings, 0) AS endings FROM seckill_order o
      LEFT JOIN (SELECT order_id, COUNT(*) AS endings FROM order_history WHERE from_status = 'unpaid' GROUP BY order_id) h
        ON h.order_id = o.id
      WHERE o.user_id <> 0 AND COALESCE(h.endings, 0) <> IF(o.status = 'unpaid', 0, 1)`,
    describe: (row) => `order ${row.id} is ${row.status}, and its hold ended ${row.endings} times`,
  },
  {
    promise: "Totals add up",
    sql: "SELECT id FROM seckill_order WHERE total_minor <> unit_price_minor * quantity + postage_minor",
    describe: (row) => `order ${row.id} has a total that is not its price times its quantity plus postage`,
  },
];
