import type { BenchSale } from "@/bench/bench";
import { withConnection } from "@/lib/platform/mysql/connection";
import { atLeast, reserveUnits, type Scenario } from "./scene";

const SALES = 10;
const ORDERS_PER_SALE = 100_000;
/** Beyond the crowd's ids: who already has this item could not buy it again. */
const OTHER_BUYERS = 50_000_000;

/** Stores paid orders as the shop would have, so that the audit holds. */
function storeOrders(sale: BenchSale, count: number, firstUserId: number): Promise<void> {
  return withConnection("sale", async (connection) => {
    await connection.beginTransaction();
    await connection.query(
      `INSERT INTO seckill_order (sale_id, listing_id, item_id, user_id, request_key, quantity, unit_price_minor,
         postage_minor, total_minor, status, created_at, pay_by, ship_to)
       SELECT ?, ?, ?, n + ?, UUID(), 1, 1999, 0, 1999, 'paid', NOW(3), NOW(3), JSON_OBJECT('street', REPEAT('x', 140))
       FROM JSON_TABLE(?, '$[*]' COLUMNS (n FOR ORDINALITY)) AS numbers`,
      [sale.id, sale.listingId, sale.itemId, firstUserId, JSON.stringify(Array(count).fill(0))],
    );
    await connection.query(
      `INSERT INTO order_history (order_id, from_status, to_status, actor, note, at)
       SELECT id, 'unpaid', 'paid', 'system', '', created_at FROM seckill_order WHERE sale_id = ?`,
      [sale.id],
    );
    await connection.query(
      `INSERT INTO payment (order_id, provider, reference, amount_minor, currency, outcome, actor, at)
       SELECT id, 'manual', id, total_minor, 'USD', 'accepted', 'system', created_at FROM seckill_order WHERE sale_id = ?`,
      [sale.id],
    );
    await connection.query(
      "UPDATE seckill_goods SET stock_count = stock_count - ?, revenue_minor = ? WHERE sale_id = ?",
      [count, count * 1999, sale.id],
    );
    await connection.commit();
  });
}

export const fullShop: Scenario = async (scene) => {
  const { bench, shop, against } = scene;
  const sales: BenchSale[] = [];
  // Each run sells from one of the first sales. The others were bought by the crowd itself.
  for (let index = 0; index < Math.max(SALES, bench.plan.runs); index++) {
    sales.push(await bench.sale(undefined));
    await storeOrders(
      sales[index] as BenchSale,
      bench.scaled(ORDERS_PER_SALE),
      index < bench.plan.runs ? OTHER_BUYERS : 0,
    );
  }
  await bench.sale(shop);
  const once = (index: number) => reserveUnits(scene, sales[index]);
  await bench.figure("Orders with 1,000,000 stored", "/s", once, {
    ...atLeast(0.8, against.quiet),
    keeps: true,
  });
};
