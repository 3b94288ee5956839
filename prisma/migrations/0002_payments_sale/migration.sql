CREATE TABLE payment (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id INT NOT NULL,
  provider VARCHAR(20) NOT NULL,
  reference VARCHAR(255) NOT NULL,
  amount_minor BIGINT NOT NULL,
  currency VARCHAR(3) NOT NULL,
  outcome ENUM('accepted', 'late', 'duplicate', 'mismatch') NOT NULL,
  actor VARCHAR(300) NOT NULL,
  at DATETIME(3) NOT NULL,
  UNIQUE KEY payment_reference (provider, reference),
  KEY payment_order (order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE refund (
  payment_id INT NOT NULL PRIMARY KEY,
  state ENUM('owed', 'pending', 'done') NOT NULL,
  reference VARCHAR(255) NULL,
  attempts INT NOT NULL DEFAULT 0,
  last_error VARCHAR(500) NULL,
  due_at DATETIME(3) NULL,
  created_at DATETIME(3) NOT NULL,
  done_at DATETIME(3) NULL,
  handed_back_by VARCHAR(300) NULL,
  KEY refund_due (due_at),
  KEY refund_state (state)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE stripe_checkout (
  session_id VARCHAR(255) NOT NULL PRIMARY KEY,
  order_id INT NOT NULL,
  round INT NOT NULL,
  url TEXT NOT NULL,
  state ENUM('open', 'expiring', 'processing', 'closed') NOT NULL,
  created_at DATETIME(3) NOT NULL,
  expires_at DATETIME(3) NOT NULL,
  due_at DATETIME(3) NULL,
  UNIQUE KEY checkout_round (order_id, round),
  KEY checkout_state (state, order_id),
  KEY checkout_due (due_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
