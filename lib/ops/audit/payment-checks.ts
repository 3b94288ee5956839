import type { Check } from "./check";

const promise = "Money adds up";

const PAYMENTS = `SELECT p.id, p.order_id, p.provider, p.outcome, p.amount_minor,
    (SELECT COALESCE(SUM(r.amount_minor), 0) FROM payment_refund r WHERE r.payment_id = p.id AND r.state <> 'withdrawn') AS refunded
  FROM payment p`;

export const PAYMENT_CHECKS: Check[] = [
  {
    promise,
    sql: `SELECT o.id, o.status, o.total_minor, o.refunded_minor, COUNT(p.id) AS payments,
        COALESCE(SUM(p.amount_minor), 0) AS paid, COALESCE(SUM(p.refunded), 0) AS returned
      FROM shop_order o LEFT JOIN (${PAYMENTS}) p ON p.order_id = o.id AND p.outcome = 'accepted'
      GROUP BY o.id, o.status, o.total_minor, o.refunded_minor
      HAVING IF(o.status IN ('paid', 'shipped', 'refunded'), payments <> 1 OR paid <> o.total_minor, payments <> 0)
        OR returned <> o.refunded_minor`,
    describe: (row) =>
      `order ${row.id} is ${row.status} with a total of ${row.total_minor} and ${row.refunded_minor} refunded, and its ${row.payments} payments are of ${row.paid}, with ${row.returned} refunded or owed`,
  },
  {
    promise,
    sql: `SELECT * FROM (${PAYMENTS}) p WHERE outcome <> 'accepted' AND refunded <> amount_minor`,
    describe: (row) =>
      `payment ${row.id} (${row.provider}) of ${row.amount_minor} does not pay for order ${row.order_id}, and ${row.refunded} of it is refunded or owed`,
  },
  {
    promise,
    sql: "SELECT p.id, p.order_id FROM payment p LEFT JOIN shop_order o ON o.id = p.order_id WHERE o.id IS NULL",
    describe: (row) => `payment ${row.id} is for order ${row.order_id}, which does not exist`,
  },
  {
    promise,
    sql: "SELECT r.id, r.payment_id FROM payment_refund r LEFT JOIN payment p ON p.id = r.payment_id WHERE p.id IS NULL",
    describe: (row) => `refund ${row.id} is of payment ${row.payment_id}, which does not exist`,
  },
  {
    promise,
    sql: `SELECT p.id, p.order_id FROM payment_refund r JOIN payment p ON p.id = r.payment_id
      WHERE r.state IN ('owed', 'pending') AND p.due_at IS NULL AND p.provider <> 'manual'`,
    describe: (row) =>
      `a refund of payment ${row.id} for order ${row.order_id} is unfinished, and not being tried`,
  },
  {
    promise,
    sql: "SELECT order_id FROM payment_attempt WHERE state NOT IN ('closed', 'failed') AND due_at IS NULL",
    describe: (row) =>
      `order ${row.order_id} has a provider's page that can take money, and is not being polled`,
  },
];
