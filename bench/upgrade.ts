// Times the migration of a database of release 0.1.0, on a MySQL of its own.
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Connection, RowDataPacket } from "mysql2/promise";
import { startMysql } from "@/lib/local/mysql";
import { SETTING_NAMES } from "@/lib/platform/config";
import { withConnection } from "@/lib/platform/mysql/connection";
import { knownMigrations, migrateUpTo } from "@/lib/platform/mysql/migrate";
import { cpuSeconds, describeMachine } from "./machine";

const ORDERS_PER_SALE = 50_000;
const BUYERS = 300_007;

/** Of ten orders, five are shipped, one is paid, one refunded, two expired and one cancelled. */
const STATUS = `ELT(1 + n % 10, 'shipped', 'expired', 'shipped', 'paid', 'shipped', 'cancelled', 'shipped', 'refunded', 'shipped', 'expired')`;
const WAS_PAID = "status IN ('paid', 'shipped', 'refunded')";
const OF_SALE = "FROM seckill_order WHERE sale_id = @sale";

/** Every order has an address, and every payment a Stripe session. */
const FILL_SALE = [
  `INSERT INTO seckill_goods (sale_id, item_id, listing_id, position, title, subtitle, label, image, list_price, seckill_price, stock_listed, stock_count)
   VALUES (@sale, 1, @sale, 0, 'Desk lamp', '', 'White', '', 4900, 1999, 0, 0)`,
  `INSERT INTO seckill_order (sale_id, listing_id, item_id, user_id, request_key, quantity, unit_price_minor, postage_minor,
     total_minor, status, created_at, pay_by, ship_to)
   SELECT @sale, @sale, 1, 1 + (n + @sale * ${ORDERS_PER_SALE}) * 7919 % ${BUYERS}, UUID(), 1, 1999, 450, 2449, ${STATUS}, NOW(3), NOW(3),
     JSON_OBJECT('street', REPEAT('x', 140))
   FROM JSON_TABLE(@numbers, '$[*]' COLUMNS (n FOR ORDINALITY)) AS numbers`,
  `INSERT INTO order_history (order_id, from_status, to_status, actor, note, at)
   SELECT id, 'unpaid', IF(${WAS_PAID}, 'paid', status), 'system', '', created_at ${OF_SALE}`,
  `INSERT INTO order_history (order_id, from_status, to_status, actor, note, at)
   SELECT id, 'paid', status, 'owner@shop.example', '', created_at ${OF_SALE} AND status IN ('shipped', 'refunded')`,
  `INSERT INTO payment (order_id, provider, reference, amount_minor, currency, outcome, actor, at)
   SELECT id, 'stripe', CONCAT('pi_', LEFT(SHA2(id, 256), 24)), total_minor, 'USD', 'accepted', 'stripe', created_at ${OF_SALE} AND ${WAS_PAID}`,
  `INSERT INTO refund (payment_id, state, created_at, done_at)
   SELECT id, 'done', at, at FROM payment WHERE order_id IN (SELECT id ${OF_SALE} AND status = 'refunded')`,
  `INSERT INTO stripe_checkout (session_id, order_id, round, url, state, created_at, expires_at)
   SELECT CONCAT('cs_live_', LEFT(SHA2(id, 256), 58)), id, 0, REPEAT('u', 400), 'closed', created_at, pay_by ${OF_SALE} AND ${WAS_PAID}`,
];

async function fill(connection: Connection, orders: number): Promise<void> {
  for (let stored = 0; stored < orders; stored += ORDERS_PER_SALE) {
    const numbers = JSON.stringify(Array(Math.min(ORDERS_PER_SALE, orders - stored)).fill(0));
    await connection.query("SET @sale = ?, @numbers = ?", [1 + stored / ORDERS_PER_SALE, numbers]);
    for (const sql of FILL_SALE) await connection.query(sql);
  }
}

const { values } = parseArgs({ options: { orders: { type: "string", default: "1000000" } } });
const orders = Number(values.orders);
if (!(Number.isInteger(orders) && orders >= 1 && orders <= 10_000_000)) {
  console.error("Usage: npm run bench:upgrade -- [--orders 1…10000000]");
  process.exit(1);
}

for (const name of SETTING_NAMES) delete process.env[name];
const folder = await mkdtemp(join(tmpdir(), "seckill-bench-"));
const mysql = await startMysql({ folder: join(folder, "mysql"), report: console.error });
try {
  // The settings must name a Redis, which migrating never connects to.
  const REDIS_URL = `redis://localhost?socket=${join(folder, "none")}`;
  Object.assign(process.env, { DATABASE_URL: mysql.url, REDIS_URL, SESSION_SECRET: randomUUID() });
  await migrateUpTo(knownMigrations().filter((name) => name < "0005"));
  console.error(`Storing ${orders} orders as release 0.1.0 did`);
  await withConnection("sale", (connection) => fill(connection, orders));

  console.error("Migrating");
  const [start, cpuBefore] = [performance.now(), cpuSeconds([mysql.pid])];
  await migrateUpTo(knownMigrations());
  const [seconds, cpu] = [(performance.now() - start) / 1000, cpuSeconds([mysql.pid]) - cpuBefore];

  const [[found]] = await withConnection("sale", (connection) =>
    connection.query<RowDataPacket[]>("SELECT VERSION() AS version, COUNT(*) AS orders FROM shop_order"),
  );
  if (found?.orders !== orders) throw new Error(`${found?.orders} of ${orders} orders arrived`);
  console.log(`${describeMachine(folder)}, ${found.version}`);
  console.log(`${orders} orders took ${seconds.toFixed(1)} s, and ${cpu.toFixed(1)} s of the server's CPU.`);
} finally {
  await mysql.stop();
  await rm(folder, { recursive: true, force: true });
}
