ALTER TABLE goods
  ADD COLUMN form_key CHAR(43) CHARACTER SET ascii COLLATE ascii_bin NULL,
  ADD UNIQUE KEY goods_form_key (form_key);

ALTER TABLE api_key
  ADD COLUMN form_key CHAR(43) CHARACTER SET ascii COLLATE ascii_bin NULL,
  ADD UNIQUE KEY api_key_form_key (form_key);
