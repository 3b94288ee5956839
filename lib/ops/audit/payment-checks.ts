import type { Check } from "./check";

const promise = "Money is kept once or goes back";

export const PAYMENT_CHECKS: Check[] = [
  {
    promise,
    sql: `SELECT o.id, o.status, o.total_minor, COUNT(p.id) AS payments, COALESCE(SUM(p.amount_minor), 0) AS kept
      FROM seckill_order o
      LEFT JOIN payment p ON p.order_id = o.id AND NOT EXISTS (SELECT 1 FROM refund WHERE payment_id = p.id)
      WHERE o.user_id <> 0 AND o.status IN ('paid', 'shipped')
      GROUP BY o.id, o.status, o.total_minor HAVING payments <> 1 OR kept <> o.total_minor`,
    describe: (row) =>
      `order ${row.id} is ${row.status} with a total of ${row.total_minor}, and ${row.kept} is kept for it from ${row.payments} payments`,
  },
  {
    promise,
    sql: `SELECT p.id, p.order_id, p.provider FROM payment p
      LEFT JOIN seckill_order o ON o.id = p.order_id AND o.status IN ('paid', 'shipped') AND p.outcome = 'accepted'
      LEFT JOIN refund r ON r.payment_id = p.id
      WHERE o.id IS NULL AND r.payment_id IS NULL`,
    describe: (row) =>
      `payment ${row.id} (${row.provider}) does not pay for order ${row.order_id}, and is neither refunded nor owed`,
  },
  {
    promise,
    sql: `SELECT p.id, p.order_id FROM refund r JOIN payment p ON p.id = r.payment_id
      WHERE r.state <> 'done' AND r.due_at IS NULL AND p.provider <> 'manual'`,
    describe: (row) =>
      `the refund of payment ${row.id} for order ${row.order_id} is unfinished, and not being tried`,
  },
  {
    promise,
    sql: "SELECT order_id FROM stripe_checkout WHERE state <> 'closed' AND due_at IS NULL",
    describe: (row) =>
      `order ${row.order_id} has a Stripe session that can take money, and is not being polled`,
  },
];
