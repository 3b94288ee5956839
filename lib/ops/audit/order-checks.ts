import type { Check } from "./check";

export const ORDER_CHECKS: Check[] = [
  {
    promise: "A reservation follows its order",
    sql: `SELECT r.id, r.status, o.status AS order_status
      FROM reservation r LEFT JOIN order_line l ON l.id = r.id LEFT JOIN shop_order o ON o.id = l.order_id
      WHERE IF(o.id IS NULL,
        l.id IS NOT NULL OR (r.user_id <> 0 AND r.status NOT IN ('unpaid', 'cancelled', 'expired')),
        r.user_id <> o.user_id OR r.sale_id <> o.sale_id OR (o.status = 'unpaid' AND r.pay_by <> o.pay_by)
          OR CAST(r.status AS CHAR) <> IF(r.refunded_quantity = r.quantity, 'refunded', CAST(o.status AS CHAR)))`,
    describe: (row) =>
      `reservation ${row.id} (${row.status}) does not match its order (${row.order_status ?? "none"})`,
  },
  {
    promise: "A reservation follows its order",
    sql: "SELECT l.id, l.order_id FROM order_line l LEFT JOIN reservation r ON r.id = l.id WHERE r.id IS NULL",
    describe: (row) => `line ${row.id} of order ${row.order_id} has no reservation`,
  },
  {
    promise: "Totals add up",
    sql: `SELECT l.id, l.order_id FROM order_line l JOIN reservation r ON r.id = l.id JOIN shop_order o ON o.id = l.order_id
      WHERE l.refunded_minor NOT BETWEEN 0 AND r.unit_price_minor * r.quantity + IF(l.id = o.id, o.postage_minor, 0)`,
    describe: (row) => `line ${row.id} of order ${row.order_id} has refunds that its price does not allow`,
  },
  {
    promise: "Totals add up",
    sql: `SELECT o.id FROM shop_order o LEFT JOIN (
        SELECT l.order_id, MIN(r.id) AS first_id, SUM(r.unit_price_minor * r.quantity) AS goods, SUM(l.refunded_minor) AS refunded,
          SUM(r.quantity - r.refunded_quantity) AS units
        FROM order_line l JOIN reservation r ON r.id = l.id GROUP BY l.order_id
      ) t ON t.order_id = o.id
      WHERE t.order_id IS NULL OR first_id <> o.id OR total_minor <> goods + postage_minor
        OR refunded_minor <> refunded OR refunded_minor NOT BETWEEN 0 AND total_minor OR (status = 'refunded') <> (units = 0)
        OR tax_minor <> ROUND(CAST(total_minor AS DECIMAL(40, 12)) * tax_rate / (1000000 + tax_rate))`,
    describe: (row) =>
      `order ${row.id} has a total, tax, refunds or status that its lines and postage do not give`,
  },
  {
    promise: "No event is lost",
    sql: `SELECT o.id, o.status FROM shop_order o LEFT JOIN (
        SELECT order_id, SUM(kind = 'placed') AS placed, SUM(kind = 'paid') AS paid, SUM(kind = 'shipped') AS shipped,
          SUM(kind IN ('cancelled', 'expired')) AS released, SUM(kind = 'refunded') AS refunded
        FROM order_event GROUP BY order_id
      ) e ON e.order_id = o.id
      WHERE e.order_id IS NULL OR placed <> 1 OR paid <> (paid_at IS NOT NULL) OR shipped > 1 OR released > 1
        OR (status = 'unpaid' AND released > 0) OR (status IN ('cancelled', 'expired') AND released = 0)
        OR (status = 'shipped' AND shipped = 0) OR ((status = 'refunded' OR refunded_minor > 0) AND refunded = 0)`,
    describe: (row) => `order ${row.id} is ${row.status}, which its events do not lead to`,
  },
];
