ALTER TABLE seckill_user
  MODIFY email VARCHAR(254) COLLATE utf8mb4_bin NULL,
  ADD COLUMN phone VARCHAR(20) COLLATE utf8mb4_bin NULL,
  ADD UNIQUE KEY user_phone (phone);

CREATE TABLE outside_identity (
  issuer VARCHAR(255) COLLATE utf8mb4_bin NOT NULL,
  subject VARCHAR(255) COLLATE utf8mb4_bin NOT NULL,
  user_id INT NOT NULL,
  PRIMARY KEY (issuer, subject),
  KEY outside_identity_user (user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

ALTER TABLE shop_setting
  ADD COLUMN always_challenge BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN sms_countries TEXT NULL,
  ADD COLUMN sms_per_day INT NOT NULL DEFAULT 1000;
