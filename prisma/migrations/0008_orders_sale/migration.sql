-- Splits seckill_order into reservations and orders. Any one statement can be run again after it took effect.
-- The rename comes first, so that an instance of 0.1.0 that was left running cannot change an order that has been copied.
RENAME TABLE seckill_order TO reservation;

ALTER TABLE sale
  ADD COLUMN postage_mode ENUM('flat', 'table') NOT NULL DEFAULT 'flat',
  ADD COLUMN transfer_window_seconds INT NULL;

-- An order's id is that of its first reservation.
CREATE TABLE shop_order (
  id INT NOT NULL PRIMARY KEY,
  sale_id INT NOT NULL,
  user_id INT NOT NULL,
  status ENUM('unpaid', 'paid', 'shipped', 'cancelled', 'expired', 'refunded') NOT NULL,
  method VARCHAR(20) NULL,
  ship_to TEXT NULL,
  pickup_place VARCHAR(500) NULL,
  postage_minor INT NOT NULL,
  tax_rate INT NOT NULL DEFAULT 0,
  tax_minor BIGINT NOT NULL DEFAULT 0,
  total_minor BIGINT NOT NULL,
  refunded_minor BIGINT NOT NULL DEFAULT 0,
  carrier VARCHAR(100) NULL,
  tracking_number VARCHAR(100) NULL,
  created_at DATETIME(3) NOT NULL,
  pay_by DATETIME(3) NOT NULL,
  waiting_since DATETIME(3) NULL,
  paid_at DATETIME(3) NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

INSERT IGNORE INTO shop_order (id, sale_id, user_id, status, method, ship_to, postage_minor, total_minor, refunded_minor,
  carrier, tracking_number, created_at, pay_by, paid_at)
SELECT o.id, o.sale_id, o.user_id, o.status, REPLACE(p.provider, 'testCard', 'test'), o.ship_to, o.postage_minor,
  o.total_minor, IF(o.status = 'refunded', o.total_minor, 0), o.carrier, o.tracking_number, o.created_at,
  COALESCE(o.pay_by, o.created_at), p.at
FROM reservation o FORCE INDEX (PRIMARY) LEFT JOIN payment p ON p.order_id = o.id AND p.outcome = 'accepted'
WHERE o.user_id <> 0 ORDER BY o.id;

ALTER TABLE shop_order
  ADD KEY order_placed (created_at),
  ADD KEY order_status (status, created_at),
  ADD KEY order_sale (sale_id, created_at),
  ADD KEY order_sale_status (sale_id, status, created_at),
  ADD KEY order_user (user_id, created_at),
  ADD KEY order_due (status, pay_by);

-- A line's id is that of its reservation, which has its item, quantity and price.
CREATE TABLE order_line (
  id INT NOT NULL PRIMARY KEY,
  order_id INT NOT NULL,
  name VARCHAR(200) NOT NULL,
  label VARCHAR(100) NOT NULL,
  sku VARCHAR(100) NOT NULL,
  refunded_minor BIGINT NOT NULL DEFAULT 0,
  KEY line_order (order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

-- variant_sku is a temporary copy from the shop group, which lib/platform/mysql/migration-inputs.ts makes.
INSERT IGNORE INTO order_line (id, order_id, name, label, sku, refunded_minor)
SELECT o.id, o.id, COALESCE(i.title, ''), COALESCE(i.label, ''), COALESCE(v.sku, ''), IF(o.status = 'refunded', o.total_minor, 0)
FROM reservation o FORCE INDEX (PRIMARY)
  LEFT JOIN seckill_goods i ON i.sale_id = o.sale_id AND i.item_id = o.item_id
  LEFT JOIN variant_sku v ON v.id = i.variant_id
WHERE o.user_id <> 0 ORDER BY o.id;

CREATE TABLE order_event (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id INT NOT NULL,
  kind VARCHAR(20) CHARACTER SET ascii NOT NULL,
  actor VARCHAR(300) NOT NULL,
  note VARCHAR(500) NOT NULL,
  detail TEXT NOT NULL,
  at DATETIME(3) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

INSERT IGNORE INTO order_event (id, order_id, kind, actor, note, detail, at)
SELECT id, id, 'placed', 'shopper', '', '{}', created_at FROM shop_order FORCE INDEX (PRIMARY) ORDER BY id;

INSERT IGNORE INTO order_event (id, order_id, kind, actor, note, detail, at)
SELECT (SELECT MAX(id) FROM shop_order) + h.id, h.order_id,
  IF(h.from_status <> h.to_status, h.to_status, IF(h.to_status = 'shipped', 'parcelCorrected', 'addressChanged')), h.actor, h.note,
  IF(h.to_status = 'refunded', JSON_OBJECT('amountMinor', o.total_minor), '{}'), h.at
FROM order_history h FORCE INDEX (PRIMARY) STRAIGHT_JOIN shop_order o ON o.id = h.order_id ORDER BY h.id;

INSERT IGNORE INTO order_event (id, order_id, kind, actor, note, detail, at)
SELECT (SELECT MAX(id) FROM shop_order) + (SELECT COALESCE(MAX(id), 0) FROM order_history) + id, order_id, 'moneyUnwanted', actor, '',
  JSON_OBJECT('outcome', outcome, 'amountMinor', amount_minor, 'currency', currency), at
FROM payment WHERE outcome <> 'accepted';

ALTER TABLE order_event ADD KEY event_order (order_id, at);

-- The mail of a reservation is about that, and the mail of an order about its event.
CREATE TABLE sale_mail (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  about_id BIGINT NOT NULL,
  kind VARCHAR(20) CHARACTER SET ascii NOT NULL,
  attempts INT NOT NULL DEFAULT 0,
  due_at DATETIME(3) NOT NULL,
  KEY sale_mail_due (kind, due_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

INSERT IGNORE INTO sale_mail (id, about_id, kind, attempts, due_at)
SELECT id, about_id, kind, attempts, due_at FROM (
  SELECT m.id, m.kind, m.attempts, m.due_at,
    IF(m.kind = 'held', m.order_id, (
      SELECT e.id FROM order_event e
      WHERE e.order_id = m.order_id AND e.kind IN (CAST(m.kind AS BINARY), IF(m.kind = 'refunded', 'moneyUnwanted', ''))
      ORDER BY e.at DESC LIMIT 1)) AS about_id
  FROM order_mail m) mail
WHERE about_id IS NOT NULL;

DROP TABLE IF EXISTS order_mail;

ALTER TABLE payment
  ADD COLUMN dispute ENUM('open', 'won', 'lost') NULL,
  ADD COLUMN due_at DATETIME(3) NULL;

-- Apart from the columns, or the table would be rebuilt.
ALTER TABLE payment ADD KEY payment_due (due_at);

UPDATE payment SET provider = 'test' WHERE provider = 'testCard';

UPDATE refund STRAIGHT_JOIN payment ON payment.id = refund.payment_id SET payment.due_at = refund.due_at;

CREATE TABLE payment_refund (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  payment_id INT NOT NULL,
  amount_minor BIGINT NOT NULL,
  state ENUM('owed', 'pending', 'done', 'stopped', 'withdrawn') NOT NULL,
  reference VARCHAR(255) NULL,
  round INT NOT NULL DEFAULT 0,
  attempts INT NOT NULL DEFAULT 0,
  last_error VARCHAR(500) NULL,
  created_at DATETIME(3) NOT NULL,
  done_at DATETIME(3) NULL,
  handed_back_by VARCHAR(300) NULL,
  KEY refund_payment (payment_id),
  KEY refund_state (state)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO payment_refund (id, payment_id, amount_minor, state, reference, attempts, last_error, created_at, done_at, handed_back_by)
SELECT r.payment_id, r.payment_id, p.amount_minor, r.state, r.reference, r.attempts, r.last_error, r.created_at, r.done_at, r.handed_back_by
FROM refund r JOIN payment p ON p.id = r.payment_id;

DROP TABLE IF EXISTS refund;

CREATE TABLE payment_attempt (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id INT NOT NULL,
  round INT NOT NULL,
  provider VARCHAR(20) NOT NULL,
  amount_minor BIGINT NOT NULL,
  state ENUM('queued', 'open', 'closing', 'processing', 'failed', 'closed') NOT NULL,
  failure ENUM('declined', 'refused', 'badKey', 'unreachable') NULL,
  reference VARCHAR(255) NULL,
  url TEXT NULL,
  return_url VARCHAR(500) NOT NULL DEFAULT '',
  locale VARCHAR(8) NOT NULL DEFAULT '',
  created_at DATETIME(3) NOT NULL,
  expires_at DATETIME(3) NULL,
  due_at DATETIME(3) NULL,
  UNIQUE KEY attempt_round (order_id, round),
  UNIQUE KEY attempt_reference (provider, reference),
  KEY attempt_state (state, due_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO payment_attempt (order_id, round, provider, amount_minor, state, reference, url, created_at, expires_at, due_at)
SELECT c.order_id, c.round, 'stripe', o.total_minor, REPLACE(c.state, 'expiring', 'closing'), c.session_id, c.url, c.created_at,
  c.expires_at, c.due_at
FROM stripe_checkout c FORCE INDEX (checkout_round) STRAIGHT_JOIN shop_order o ON o.id = c.order_id ORDER BY c.order_id, c.round;

DROP TABLE IF EXISTS stripe_checkout;

ALTER TABLE line_entry RENAME COLUMN order_id TO reservation_id;

-- Every index here is paid for by every purchase, so it keeps the three that it has.
ALTER TABLE reservation
  DROP COLUMN postage_minor,
  DROP COLUMN total_minor,
  DROP COLUMN ship_to,
  DROP COLUMN carrier,
  DROP COLUMN tracking_number,
  ADD COLUMN refunded_quantity INT NOT NULL DEFAULT 0,
  ADD COLUMN made_by VARCHAR(300) NULL,
  ADD COLUMN released_by VARCHAR(300) NULL,
  ADD COLUMN released_at DATETIME(3) NULL;

ALTER TABLE reservation
  RENAME INDEX order_request TO reservation_request,
  RENAME INDEX order_sale TO reservation_sale,
  RENAME INDEX order_status TO reservation_due;

UPDATE reservation SET refunded_quantity = quantity WHERE status = 'refunded';

UPDATE reservation r STRAIGHT_JOIN order_history h ON h.order_id = r.id
SET r.released_by = h.actor, r.released_at = h.at
WHERE r.status IN ('cancelled', 'expired') AND h.to_status = r.status;

DROP TABLE IF EXISTS order_history;
