ALTER TABLE sale
  ADD COLUMN planned_start_time DATETIME(3) NULL,
  ADD COLUMN planned_end_time DATETIME(3) NULL,
  ADD COLUMN form_key CHAR(43) CHARACTER SET ascii COLLATE ascii_bin NULL,
  ADD UNIQUE KEY sale_form_key (form_key);

ALTER TABLE stock_adjustment ADD COLUMN item_name VARCHAR(400) NULL;
