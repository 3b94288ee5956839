import { withConnection } from "@/lib/platform/mysql/connection";

type Place = { saleId: number; listingId: number; itemId: number };

/** SQL for an order's columns, in which `n` counts from 1. */
type Columns = { userId?: string; apiBuyer?: string; status?: string; createdAt?: string };

/** Rows for lists to read. They take no stock, so the audit fails afterwards. */
export function storeOrders({ saleId, listingId, itemId }: Place, count: number, columns: Columns = {}) {
  const { userId = "1000000 + n", apiBuyer = "NULL", status = "'shipped'", createdAt = "NOW(3)" } = columns;
  return withConnection("sale", (connection) =>
    connection.query(
      `INSERT INTO seckill_order (sale_id, listing_id, item_id, user_id, api_buyer, request_key, quantity,
         unit_price_minor, postage_minor, total_minor, status, created_at, ship_to)
       SELECT ?, ?, ?, ${userId}, ${apiBuyer}, CONCAT('key-', n), 1, 1999, 0, 1999, ${status}, ${createdAt},
         JSON_OBJECT('recipient', 'Shopper', 'country', 'CN', 'street', REPEAT('x', 140))
       FROM JSON_TABLE(?, '$[*]' COLUMNS (n FOR ORDINALITY)) AS numbers ORDER BY n`,
      [saleId, listingId, itemId, JSON.stringify(Array(count).fill(0))],
    ),
  );
}

/** Each record by its headers. Only CRLF ends one. */
export function readCsv(text: string) {
  const records: string[][] = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)) {
    records.at(-1)?.push(plain ?? (quoted as string).replaceAll('""', '"'));
    if (end !== ",") records.push([]);
  }
  const [headers = [], ...rows] = records.slice(0, -1);
  return rows.map((row) => Object.fromEntries(row.map((cell, index) => [headers[index], cell])));
}
