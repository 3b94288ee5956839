ALTER TABLE seckill_user
  ADD COLUMN mailbox VARCHAR(254) COLLATE utf8mb4_bin NULL,
  ADD COLUMN own_household BOOLEAN NOT NULL DEFAULT FALSE,
  ADD UNIQUE KEY user_mailbox (mailbox);

UPDATE seckill_user JOIN mailbox_owner ON mailbox_owner.user_id = seckill_user.id
  SET seckill_user.mailbox = mailbox_owner.mailbox;

ALTER TABLE shop_setting ADD COLUMN allow_throwaway_mail BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE login_sign (
  user_id INT NOT NULL,
  kind ENUM('browser', 'network') NOT NULL,
  digest CHAR(16) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  seen_at DATETIME(3) NOT NULL,
  PRIMARY KEY (user_id, kind, digest),
  KEY login_sign_age (seen_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
