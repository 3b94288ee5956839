import type { Connection, RowDataPacket } from "mysql2/promise";
import { withConnection } from "./connection";

// SQL cannot reach the other group's server, so what a migration needs from there is copied into a temporary table.

const ROWS_PER_INSERT = 5000;

async function copySkus(connection: Connection): Promise<void> {
  const [variants] = await withConnection("shop", (shop) =>
    shop.query<RowDataPacket[][]>({
      sql: "SELECT id, sku FROM goods_variant WHERE sku <> ''",
      rowsAsArray: true,
    }),
  );
  await connection.query(
    "CREATE TEMPORARY TABLE variant_sku (id INT PRIMARY KEY, sku VARCHAR(100) CHARACTER SET utf8mb4)",
  );
  while (variants.length > 0)
    await connection.query("INSERT INTO variant_sku VALUES ?", [variants.splice(0, ROWS_PER_INSERT)]);
}

/** By migration. Each runs on the migration's own connection, before it begins or resumes. */
export const MIGRATION_INPUTS: Record<string, (connection: Connection) => Promise<void>> = {
  "0008_orders_sale": copySkus,
};
