ALTER TABLE line_entry
  ADD COLUMN draw_result ENUM('won', 'reserve') NULL,
  ADD COLUMN postage_digest CHAR(12) CHARACTER SET ascii COLLATE ascii_bin NULL;

UPDATE line_entry SET draw_result = 'won' WHERE in_draw AND status IN ('offered', 'skipped');

ALTER TABLE draw
  ADD COLUMN told ENUM('nothing', 'result', 'all') NOT NULL DEFAULT 'nothing',
  ADD COLUMN told_up_to INT NOT NULL DEFAULT 0;

-- Nobody is sent news of a draw that is already over.
UPDATE draw JOIN sale ON sale.id = sale_id SET told = 'all' WHERE stage = 'drawn' OR end_time < UTC_TIMESTAMP(3);

CREATE TABLE entry_postage (
  listing_id INT NOT NULL,
  digest CHAR(12) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  zones MEDIUMTEXT NOT NULL,
  PRIMARY KEY (listing_id, digest)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_ci;
