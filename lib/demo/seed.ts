import type { RowDataPacket } from "mysql2/promise";
import { OperatorError } from "@/lib/base/operator-error";
import { withConnection } from "@/lib/infra/mysql";
import { seedAdmin, seedShopper } from "./accounts";
import { seedGoods } from "./goods";
import { seedSales } from "./sales";

type Logins = { admin: { email: string; password?: string }; shopper: { email: string; password: string } };

/** Adds what the demo shop lacks. Runs at every start, and instances that start together take turns. */
export function seedDemo(): Promise<Logins> {
  return withConnection("shop", async (connection) => {
    const [[lock]] = await connection.query<RowDataPacket[]>(
      "SELECT GET_LOCK(CONCAT('seckill-demo:', MD5(DATABASE())), 120) AS taken",
    );
    if (!lock?.taken) {
      throw new OperatorError(
        "Another instance is still filling the demo shop. Start again when it is done.",
      );
    }
    await seedGoods();
    await seedSales();
    return { admin: await seedAdmin(), shopper: await seedShopper() };
  });
}
