-- The catalogue's lock is a named lock, which needs no row.
DROP TABLE IF EXISTS catalog_lock;
