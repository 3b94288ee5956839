CREATE TABLE sale (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(200) NOT NULL,
  start_time DATETIME(3) NOT NULL,
  end_time DATETIME(3) NOT NULL,
  status ENUM('draft', 'published', 'paused') NOT NULL DEFAULT 'draft',
  storefront BOOLEAN NOT NULL,
  mode ENUM('race', 'draw') NOT NULL,
  draw_time DATETIME(3) NULL,
  pay_window_seconds INT NOT NULL,
  postage_minor INT NOT NULL,
  revision INT NOT NULL DEFAULT 0,
  rules_revision INT NOT NULL DEFAULT 0,
  last_item_id INT NOT NULL DEFAULT 0,
  created_at DATETIME(3) NOT NULL,
  KEY sale_end (end_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE sale_rule (
  sale_id INT NOT NULL,
  position INT NOT NULL,
  kind VARCHAR(40) NOT NULL,
  value MEDIUMTEXT NOT NULL,
  PRIMARY KEY (sale_id, position)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE listing (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id INT NOT NULL,
  goods_id INT NULL,
  limit_per_buyer INT NOT NULL,
  KEY listing_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE seckill_goods (
  sale_id INT NOT NULL,
  item_id BIGINT NOT NULL,
  listing_id INT NOT NULL,
  variant_id INT NULL,
  position INT NOT NULL,
  title VARCHAR(200) NOT NULL,
  subtitle VARCHAR(500) NOT NULL,
  label VARCHAR(100) NOT NULL,
  image VARCHAR(1000) NOT NULL,
  list_price INT NOT NULL,
  seckill_price INT NOT NULL,
  stock_listed INT NOT NULL,
  stock_count INT NOT NULL,
  held_count INT NOT NULL DEFAULT 0,
  waiting_count INT NOT NULL DEFAULT 0,
  written_off INT NOT NULL DEFAULT 0,
  has_buyers BOOLEAN NOT NULL DEFAULT FALSE,
  revenue_minor BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (sale_id, item_id),
  KEY item_listing (listing_id),
  KEY item_variant (variant_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE catalog_lock (id INT NOT NULL PRIMARY KEY) ENGINE = InnoDB;

INSERT IGNORE INTO catalog_lock VALUES (1);

-- Every index here is paid for by every purchase, and so would a foreign key be.
CREATE TABLE seckill_order (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id INT NOT NULL,
  listing_id INT NOT NULL,
  item_id BIGINT NOT NULL,
  user_id INT NOT NULL,
  api_buyer VARBINARY(128) NULL,
  request_key VARBINARY(128) NOT NULL,
  quantity INT NOT NULL,
  unit_price_minor INT NOT NULL,
  postage_minor INT NOT NULL,
  total_minor BIGINT NOT NULL,
  status ENUM('unpaid', 'paid', 'shipped', 'cancelled', 'expired', 'refunded') NOT NULL,
  created_at DATETIME(3) NOT NULL,
  pay_by DATETIME(3) NULL,
  ship_to TEXT NULL,
  carrier VARCHAR(100) NULL,
  tracking_number VARCHAR(100) NULL,
  UNIQUE KEY order_request (user_id, sale_id, request_key),
  KEY order_sale (sale_id, api_buyer),
  KEY order_status (status, pay_by)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci AUTO_INCREMENT = 100001;

CREATE TABLE order_history (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id INT NOT NULL,
  from_status ENUM('unpaid', 'paid', 'shipped', 'cancelled', 'expired', 'refunded') NOT NULL,
  to_status ENUM('unpaid', 'paid', 'shipped', 'cancelled', 'expired', 'refunded') NOT NULL,
  actor VARCHAR(300) NOT NULL,
  note VARCHAR(500) NOT NULL,
  at DATETIME(3) NOT NULL,
  KEY history_order (order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE stock_adjustment (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id INT NOT NULL,
  item_id BIGINT NOT NULL,
  delta INT NOT NULL,
  reason VARCHAR(500) NOT NULL,
  actor VARCHAR(300) NOT NULL,
  at DATETIME(3) NOT NULL,
  KEY adjustment_item (sale_id, item_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE sale_event (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id INT NOT NULL,
  actor VARCHAR(300) NOT NULL,
  action VARCHAR(40) NOT NULL,
  detail TEXT NOT NULL,
  at DATETIME(3) NOT NULL,
  KEY event_sale (sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE order_mail (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id INT NOT NULL,
  kind ENUM('held', 'paid', 'shipped', 'refunded') NOT NULL,
  attempts INT NOT NULL DEFAULT 0,
  due_at DATETIME(3) NOT NULL,
  KEY order_mail_due (kind, due_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
