CREATE TABLE shop_setting (
  id INT NOT NULL PRIMARY KEY,
  shop_id VARCHAR(32) NOT NULL,
  demo BOOLEAN NULL,
  secret_check VARCHAR(64) NOT NULL,
  name VARCHAR(100) NOT NULL,
  currency CHAR(3) NOT NULL,
  time_zone VARCHAR(64) NOT NULL,
  payment_instructions TEXT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE seckill_user (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  email VARCHAR(254) COLLATE utf8mb4_bin NOT NULL,
  nickname VARCHAR(100) NOT NULL,
  password_hash VARCHAR(100) NOT NULL,
  avatar VARCHAR(100) NULL,
  role ENUM('shopper', 'admin') NOT NULL DEFAULT 'shopper',
  locale VARCHAR(8) NOT NULL DEFAULT 'en',
  registered_at DATETIME(3) NOT NULL,
  last_login_at DATETIME(3) NULL,
  login_count INT NOT NULL DEFAULT 0,
  blocked BOOLEAN NOT NULL DEFAULT FALSE,
  email_verified BOOLEAN NOT NULL DEFAULT FALSE,
  session_epoch INT NOT NULL DEFAULT 0,
  revision INT NOT NULL DEFAULT 0,
  revised_at DATETIME(3) NULL,
  UNIQUE KEY user_email (email),
  KEY user_revised (revised_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE address (
  user_id INT NOT NULL PRIMARY KEY,
  recipient VARCHAR(100) NOT NULL,
  phone VARCHAR(40) NOT NULL,
  country CHAR(2) NOT NULL,
  region VARCHAR(100) NOT NULL,
  city VARCHAR(100) NOT NULL,
  street VARCHAR(300) NOT NULL,
  postcode VARCHAR(20) NOT NULL,
  CONSTRAINT address_user FOREIGN KEY (user_id) REFERENCES seckill_user (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE image (
  id VARCHAR(64) COLLATE utf8mb4_bin NOT NULL PRIMARY KEY,
  bytes MEDIUMBLOB NOT NULL,
  created_at DATETIME(3) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE goods (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(200) NOT NULL,
  title VARCHAR(500) NOT NULL,
  image VARCHAR(1000) NOT NULL,
  detail TEXT NOT NULL,
  price_minor INT NOT NULL,
  archived BOOLEAN NOT NULL DEFAULT FALSE,
  created_at DATETIME(3) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE goods_variant (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  goods_id INT NOT NULL,
  label VARCHAR(100) NOT NULL,
  sku VARCHAR(100) NOT NULL,
  stock INT NOT NULL,
  position INT NOT NULL,
  CONSTRAINT variant_goods FOREIGN KEY (goods_id) REFERENCES goods (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE api_key (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(100) NOT NULL,
  prefix VARCHAR(16) NOT NULL,
  key_hash CHAR(64) NOT NULL,
  created_at DATETIME(3) NOT NULL,
  revoked_at DATETIME(3) NULL,
  UNIQUE KEY api_key_hash (key_hash)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;

CREATE TABLE shop_event (
  id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  actor VARCHAR(300) NOT NULL,
  action VARCHAR(40) NOT NULL,
  subject VARCHAR(300) NOT NULL,
  detail TEXT NOT NULL,
  at DATETIME(3) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
