import { once as emitted } from "node:events";
import { createAdmin } from "@/lib/accounts/admins";
import { audit } from "@/lib/audit/audit";
import { OperatorError } from "@/lib/base/operator-error";
import { demoShoppers } from "@/lib/demo/shoppers";
import { publicUrl } from "@/lib/infra/config";
import { adoptSecret, identity } from "@/lib/infra/settings";
import { checkShop, report, withExistingServers, withShop, withShopOrNew } from "./environment";

const MAX_DEMO_SHOPPERS = 1_000_000;

export function adminCreate(email: string): Promise<void> {
  return withShopOrNew(async () => {
    const admin = await createAdmin(email);
    console.log(`Email     ${admin.email}\nPassword  ${admin.password}`);
    report(`Log in at ${publicUrl()}/admin. The password is not shown again.`);
  });
}

export function printDemoShoppers(typed: string): Promise<void> {
  const count = /^\d[\d,_]*$/.test(typed) ? Number(typed.replace(/[,_](?=\d{3}(\D|$))/g, "")) : Number.NaN;
  if (!(count >= 1 && count <= MAX_DEMO_SHOPPERS)) {
    throw new OperatorError(
      `The number of shoppers must be from 1 to ${MAX_DEMO_SHOPPERS}, as in: seckill demo-shoppers 5000`,
    );
  }
  return withShop(async () => {
    if (!identity().demo) {
      throw new OperatorError(
        "Only a demo shop takes demo shoppers. Start one with `seckill start --demo` and a new SECKILL_HOME.",
      );
    }
    for await (const shoppers of demoShoppers(count)) {
      const lines = shoppers.map(({ email, cookie }) => `${JSON.stringify({ email, cookie })}\n`);
      if (!process.stdout.write(lines.join(""))) await emitted(process.stdout, "drain");
    }
  });
}

export function printAudit(): Promise<void> {
  return withShop(async () => {
    const { items, orders, findings } = await audit();
    for (const { promise, problem } of findings) console.log(`${promise}: ${problem}`);
    console.log(
      `${findings.length > 0 ? "Promises are broken" : "All promises hold"} (${items} items and ${orders} orders checked).`,
    );
    if (findings.length > 0) process.exitCode = 1;
  });
}

export function secretAdopt(): Promise<void> {
  return withExistingServers(async () => {
    await checkShop();
    await adoptSecret();
    report(
      "This SESSION_SECRET is now the shop's. Start every instance with it; shoppers must log in again.",
    );
  });
}
