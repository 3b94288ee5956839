import type { Check } from "./check";

const PROMISE = "The line is fair";
const LATELY = "UTC_TIMESTAMP(3) - INTERVAL 15 SECOND";
const NOT_EDITED_LATELY = `NOT EXISTS (SELECT 1 FROM sale_event v WHERE v.sale_id = s.id AND v.at > ${LATELY})`;

const LINES = `
  SELECT sale_id, item_id, SUM(status = 'waiting') AS waiting, COUNT(*) AS entries, SUM(in_draw) AS in_draw,
    COUNT(DISTINCT place) AS places, MIN(place) AS first_place, MAX(place) AS last_place,
    SUM(in_draw AND place > 0) AS misplaced, MAX(created_at) AS joined_at,
    MIN(IF(status = 'waiting', place, NULL)) AS head, MAX(IF(status IN ('offered', 'skipped'), place, NULL)) AS served
  FROM line_entry WHERE status <> 'removed' GROUP BY sale_id, item_id`;

export const LINE_CHECKS: Check[] = [
  {
    promise: PROMISE,
    sql: `SELECT sale_id, item_id, waiting_count, COALESCE(waiting, 0) AS waiting
      FROM seckill_goods LEFT JOIN (${LINES}) l USING (sale_id, item_id) WHERE waiting_count <> COALESCE(waiting, 0)`,
    describe: (row) =>
      `sale ${row.sale_id}, item ${row.item_id}: ${row.waiting_count} are counted as waiting, and ${row.waiting} wait`,
  },
  {
    promise: PROMISE,
    sql: `SELECT sale_id, item_id FROM (${LINES}) l LEFT JOIN draw USING (sale_id)
      WHERE head < served OR ((in_draw = 0 OR stage = 'drawn')
        AND (places <> entries OR first_place <> 1 - in_draw OR last_place <> entries - in_draw OR misplaced > 0))`,
    describe: (row) =>
      `sale ${row.sale_id}, item ${row.item_id}: somebody was served out of turn, or a place is missing or given twice`,
  },
  {
    promise: PROMISE,
    sql: `SELECT listing_id, user_id FROM line_entry e JOIN sale s ON s.id = sale_id
      GROUP BY listing_id, user_id, IF(mode = 'race', item_id, 0) HAVING SUM(e.status = 'waiting') > 1 OR SUM(in_draw) > 1`,
    describe: (row) => `listing ${row.listing_id}: buyer ${row.user_id} has more than one entry`,
  },
  {
    promise: PROMISE,
    sql: `SELECT e.id FROM line_entry e LEFT JOIN reservation o ON o.id = e.reservation_id LEFT JOIN draw d ON d.sale_id = e.sale_id
      WHERE e.status = 'offered' AND (o.id IS NULL OR o.user_id <> e.user_id OR o.item_id <> e.item_id
        OR o.quantity > e.quantity OR (e.in_draw AND stage <> 'drawn'))`,
    describe: (row) => `line entry ${row.id} was offered before the draw, or not what it asked for`,
  },
  {
    promise: PROMISE,
    sql: `SELECT id FROM sale s LEFT JOIN draw ON sale_id = id
      WHERE mode <> 'race' AND (secret IS NULL OR commitment <> SHA2(UNHEX(secret), 256))`,
    describe: (row) => `sale ${row.id} has no secret that matches its commitment`,
  },
  {
    promise: PROMISE,
    sql: `SELECT sale_id, removed_count, COALESCE(removed, 0) AS removed FROM draw
        LEFT JOIN (SELECT sale_id, COUNT(*) AS removed, COUNT(place) AS placed FROM line_entry
          WHERE status = 'removed' GROUP BY sale_id) r USING (sale_id)
      WHERE removed_count <> COALESCE(removed, 0) OR placed > 0`,
    describe: (row) =>
      `sale ${row.sale_id}: ${row.removed} entries were removed and its draw says ${row.removed_count}, or one of them has a place`,
  },
  {
    promise: "No stranded stock",
    sql: `SELECT id FROM sale s JOIN draw ON sale_id = id
      WHERE stage <> 'drawn' AND status <> 'draft' AND draw_time < end_time AND draw_time < ${LATELY}
        AND (claimed_until IS NULL OR claimed_until < ${LATELY}) AND ${NOT_EDITED_LATELY}`,
    describe: (row) => `sale ${row.id} is past its draw time and not drawn (only a running shop draws)`,
  },
  {
    promise: "No stranded stock",
    sql: `SELECT i.sale_id, i.item_id, stock_count FROM seckill_goods i JOIN sale s ON s.id = i.sale_id
        JOIN (${LINES}) l ON l.sale_id = i.sale_id AND l.item_id = i.item_id LEFT JOIN draw d ON d.sale_id = s.id
      WHERE stock_count > 0 AND waiting > 0 AND s.status = 'published' AND storefront AND start_time < ${LATELY} AND end_time > UTC_TIMESTAMP(3)
        AND (mode = 'race' OR (stage = 'drawn' AND claimed_until < ${LATELY})) AND joined_at < ${LATELY} AND ${NOT_EDITED_LATELY}
        AND NOT EXISTS (SELECT 1 FROM stock_adjustment a WHERE a.sale_id = s.id AND a.at > ${LATELY})
        AND NOT EXISTS (SELECT 1 FROM reservation r WHERE r.sale_id = s.id AND (r.created_at > ${LATELY} OR r.released_at > ${LATELY}))
        AND NOT EXISTS (SELECT 1 FROM shop_order o JOIN order_event v ON v.order_id = o.id WHERE o.sale_id = s.id AND v.at > ${LATELY})`,
    describe: (row) =>
      `sale ${row.sale_id}, item ${row.item_id}: ${row.stock_count} free units are not offered to its line (only a running shop offers them)`,
  },
];
