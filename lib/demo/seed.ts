import { OperatorError } from "@/lib/base/operator-error";
import { takeLock, withConnection } from "@/lib/platform/mysql/connection";
import { seedAdmin, seedShopper } from "./accounts";
import { seedGoods } from "./goods";
import { seedSales } from "./sales";

type Logins = { admin: { email: string; password?: string }; shopper: { email: string; password: string } };

/** Adds what the demo shop lacks. Runs at every start, and instances that start together take turns. */
export function seedDemo(): Promise<Logins> {
  return withConnection("shop", async (connection) => {
    if (!(await takeLock(connection, "seckill-demo", 120))) {
      throw new OperatorError(
        "Another instance is still filling the demo shop. Start again when it is done.",
      );
    }
    await seedGoods();
    await seedSales();
    return { admin: await seedAdmin(), shopper: await seedShopper() };
  });
}
