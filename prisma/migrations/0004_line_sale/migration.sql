CREATE TABLE line_entry (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sale_id INT NOT NULL,
  listing_id INT NOT NULL,
  item_id BIGINT NOT NULL,
  user_id INT NOT NULL,
  quantity INT NOT NULL,
  ticket CHAR(20) CHARACTER SET ascii NOT NULL,
  in_draw BOOLEAN NOT NULL,
  place INT NULL,
  status ENUM('waiting', 'offered', 'skipped', 'left') NOT NULL DEFAULT 'waiting',
  order_id INT NULL,
  created_at DATETIME(3) NOT NULL,
  KEY entry_user (user_id, sale_id),
  KEY entry_place (sale_id, item_id, status, place),
  KEY entry_arrival (sale_id, item_id, in_draw, id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE draw (
  sale_id INT NOT NULL PRIMARY KEY,
  commitment CHAR(64) NOT NULL,
  secret CHAR(64) NOT NULL,
  stage ENUM('open', 'frozen', 'drawn') NOT NULL DEFAULT 'open',
  claimed_until DATETIME(3) NULL,
  KEY draw_stage (stage)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
