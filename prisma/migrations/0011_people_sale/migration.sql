ALTER TABLE sale
  MODIFY mode ENUM('race', 'draw', 'fairStart') NOT NULL,
  ADD COLUMN per_household BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE line_entry
  MODIFY status ENUM('waiting', 'offered', 'skipped', 'left', 'removed') NOT NULL DEFAULT 'waiting';

ALTER TABLE draw ADD COLUMN removed_count INT NOT NULL DEFAULT 0;

ALTER TABLE payment ADD COLUMN payer VARCHAR(128) COLLATE utf8mb4_bin NULL;

CREATE TABLE household_claim (
  listing_id INT NOT NULL,
  lookup CHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  user_id INT NOT NULL,
  order_id INT NOT NULL,
  home TEXT NOT NULL,
  PRIMARY KEY (listing_id, lookup, user_id, order_id),
  KEY claim_holder (user_id, listing_id, order_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE reviewed_buyer (
  sale_id INT NOT NULL,
  user_id INT NOT NULL,
  strong BOOLEAN NOT NULL,
  PRIMARY KEY (sale_id, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
