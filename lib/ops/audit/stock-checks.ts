import { type Check, LIVE } from "./check";

/** A deduction's revenue is its price. A line's is its part of a paid order's total, less its part of the refunds. */
const REVENUE = `IF(r.user_id = 0, IF(r.status = 'paid', r.unit_price_minor * r.quantity, 0),
  IF(o.paid_at IS NULL, 0, r.unit_price_minor * r.quantity + IF(r.id = o.id, o.postage_minor, 0) - l.refunded_minor))`;

const ITEM_TOTALS = `
  SELECT i.*, COALESCE(t.live, 0) AS live, COALESCE(t.held, 0) AS held, COALESCE(t.revenue, 0) AS revenue,
    COALESCE(a.adjusted, 0) AS adjusted
  FROM seckill_goods i
  LEFT JOIN (
    SELECT r.sale_id, r.item_id, SUM(IF(r.status IN ${LIVE}, r.quantity - r.refunded_quantity, 0)) AS live,
      SUM(IF(r.status = 'unpaid', r.quantity, 0)) AS held, SUM(${REVENUE}) AS revenue
    FROM reservation r LEFT JOIN order_line l ON l.id = r.id LEFT JOIN shop_order o ON o.id = l.order_id
    GROUP BY r.sale_id, r.item_id
  ) t USING (sale_id, item_id)
  LEFT JOIN (SELECT sale_id, item_id, SUM(delta) AS adjusted FROM stock_adjustment GROUP BY sale_id, item_id) a
    USING (sale_id, item_id)`;

export const STOCK_CHECKS: Check[] = [
  {
    promise: "No oversell",
    sql: `SELECT * FROM (${ITEM_TOTALS}) t
      WHERE stock_count < 0 OR stock_listed <> stock_count + live OR stock_listed <> adjusted
        OR held_count <> held OR revenue_minor <> revenue`,
    describe: (row) =>
      `sale ${row.sale_id}, item ${row.item_id}: ${row.stock_listed} listed (${row.adjusted} by its adjustments), ${row.stock_count} left and ${row.live} in live reservations; ` +
      `${row.held_count} held (${row.held} by its reservations); revenue ${row.revenue_minor} (${row.revenue} by its orders)`,
  },
  {
    promise: "No oversell",
    sql: `SELECT r.id FROM reservation r LEFT JOIN seckill_goods i USING (sale_id, item_id)
      WHERE r.status IN ${LIVE}
        AND (i.listing_id IS NULL OR i.listing_id <> r.listing_id OR r.refunded_quantity NOT BETWEEN 0 AND r.quantity - 1)`,
    describe: (row) => `reservation ${row.id} holds no units of a listed item`,
  },
  {
    promise: "No buyer above the limit",
    sql: `SELECT b.*, limit_per_buyer FROM (
        SELECT listing_id, user_id, api_buyer, SUM(quantity - refunded_quantity) AS units FROM reservation
        WHERE status IN ${LIVE} GROUP BY listing_id, user_id, api_buyer
      ) b JOIN listing ON listing.id = listing_id WHERE units > limit_per_buyer`,
    describe: (row) =>
      `listing ${row.listing_id}: buyer ${row.user_id || JSON.stringify(String(row.api_buyer))} has ${row.units} units, and the limit is ${row.limit_per_buyer}`,
  },
  {
    promise: "One request, one reservation",
    sql: `SELECT MIN(id) AS first_id, MAX(id) AS last_id FROM reservation
      GROUP BY user_id, sale_id, request_key HAVING COUNT(*) > 1`,
    describe: (row) => `reservations ${row.first_id} and ${row.last_id} have the same key`,
  },
  {
    promise: "No stranded stock",
    sql: `SELECT r.id FROM reservation r LEFT JOIN order_line l ON l.id = r.id LEFT JOIN shop_order o ON o.id = l.order_id
      WHERE r.status = 'unpaid' AND (r.pay_by IS NULL OR
        GREATEST(r.pay_by, COALESCE(o.waiting_since + INTERVAL 10 MINUTE, r.pay_by)) < UTC_TIMESTAMP(3) - INTERVAL 15 SECOND)`,
    describe: (row) =>
      `reservation ${row.id} still holds units after its time to pay (only a running shop releases them)`,
  },
];
