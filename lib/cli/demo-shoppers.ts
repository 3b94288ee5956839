import { once as emitted } from "node:events";
import { OperatorError } from "@/lib/base/operator-error";
import { demoShoppers } from "@/lib/demo/shoppers";
import { identity } from "@/lib/platform/identity";
import { withShop } from "./environment";
import { PROGRAM } from "./program";
import { readCount } from "./read-count";

const MAX_DEMO_SHOPPERS = 1_000_000;

export function requireDemo(subject: string): void {
  if (identity().demo) return;
  throw new OperatorError(
    `Only a demo shop takes ${subject}, and this is a real one. Make a demo beside it, with none of this shop's settings:\n` +
      `  SECKILL_HOME=.seckill/demo PORT=3100 ${PROGRAM} start --demo\n` +
      "Then run this command with the same SECKILL_HOME and PORT.",
  );
}

export function printDemoShoppers(typed: string): Promise<void> {
  const count = readCount(typed, {
    name: "The number of shoppers",
    max: MAX_DEMO_SHOPPERS,
    example: "demo-shoppers 5000",
  });
  return withShop(async () => {
    requireDemo("demo shoppers");
    for await (const shoppers of demoShoppers(count)) {
      const lines = shoppers.map(({ email, cookie }) => `${JSON.stringify({ email, cookie })}\n`);
      if (!process.stdout.write(lines.join(""))) await emitted(process.stdout, "drain");
    }
  });
}
