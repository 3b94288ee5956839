-- The default makes the pictures that are there already due for their first check.
ALTER TABLE image
  ADD COLUMN only_avatar BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN unused BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN check_at DATETIME(3) NOT NULL DEFAULT '2000-01-01 00:00:00';

CREATE INDEX image_check ON image (check_at);

CREATE INDEX user_avatar ON seckill_user (avatar);

UPDATE seckill_user JOIN image ON image.id = SUBSTRING(seckill_user.avatar, 9, 32)
SET image.only_avatar = TRUE
WHERE seckill_user.avatar IS NOT NULL;

UPDATE goods JOIN image ON image.id = SUBSTRING(goods.image, 9, 32) SET image.only_avatar = FALSE;
