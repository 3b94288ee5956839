import { setTimeout as sleep } from "node:timers/promises";
import type { Connection, RowDataPacket } from "mysql2/promise";
import { gateCount } from "@/lib/stock/gate";
import type { Finding } from "./check";

/** Longer than a gate needs to heal, even after a process died with units in flight. */
const PATIENCE_MS = 6000;

async function lowGates(connection: Connection): Promise<string[]> {
  const [items] = await connection.query<RowDataPacket[]>(
    `SELECT sale_id, listing_id, item_id, stock_count FROM seckill_goods JOIN sale ON sale.id = sale_id
     WHERE status = 'published' AND start_time <= UTC_TIMESTAMP(3) AND end_time > UTC_TIMESTAMP(3)
       AND stock_count > 0 AND waiting_count = 0`,
  );
  const counts = await Promise.all(
    items.map((item) => gateCount({ listingId: item.listing_id, itemId: item.item_id })),
  );
  return items.flatMap((item, index) => {
    const count = counts[index] ?? null;
    const low = count !== null && count < item.stock_count;
    return low
      ? [
          `sale ${item.sale_id}, item ${item.item_id}: the gate stays at ${count} while MySQL has ${item.stock_count}`,
        ]
      : [];
  });
}

/** A gate is low whenever a batch is in flight. Only one that stays low and does not move strands stock. */
export async function checkGates(connection: Connection): Promise<Finding[]> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  let stuck = await lowGates(connection);
  while (stuck.length > 0 && Date.now() < giveUpAt) {
    await sleep(200);
    const still = new Set(await lowGates(connection));
    stuck = stuck.filter((problem) => still.has(problem));
  }
  return stuck.map((problem) => ({ promise: "No stranded stock", problem }));
}
