import { once as emitted } from "node:events";
import { createAdmin } from "@/lib/accounts/admins";
import { emailField } from "@/lib/accounts/fields";
import { audit } from "@/lib/audit/audit";
import { OperatorError } from "@/lib/base/operator-error";
import { parseCount } from "@/lib/base/parse-count";
import { demoShoppers } from "@/lib/demo/shoppers";
import { publicUrl } from "@/lib/infra/config";
import { adoptSecret, identity } from "@/lib/infra/settings";
import { checkShop, report, withExistingServers, withShop, withShopOrNew } from "./environment";
import { PROGRAM } from "./program";

const MAX_DEMO_SHOPPERS = 1_000_000;

export function adminCreate(email: string): Promise<void> {
  // Here too, so that a slip makes no new shop.
  if (!emailField.safeParse(email).success) {
    throw new OperatorError(
      `${JSON.stringify(email)} is not an email address. Give one, as in: ${PROGRAM} admin create you@example.com`,
    );
  }
  return withShopOrNew(async () => {
    const admin = await createAdmin(email);
    console.log(`Email     ${admin.email}\nPassword  ${admin.password}`);
    report(`Log in at ${publicUrl()}/admin. The password is not shown again.`);
  });
}

export function readCount(
  typed: string,
  { name, max, example }: { name: string; max: number; example: string },
): number {
  const read = parseCount(typed.replace(/_(?=\d{3}(\D|$))/g, ","), { min: 1, max });
  if ("count" in read) return read.count;
  throw new OperatorError(`${name} must be a whole number from 1 to ${max}, as in: ${PROGRAM} ${example}`);
}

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

export async function printVerdict(): Promise<void> {
  const { items, orders, findings } = await audit();
  for (const { promise, problem } of findings) console.log(`${promise}: ${problem}`);
  console.log(
    `${findings.length > 0 ? "Promises are broken" : "All promises hold"} (${items} items and ${orders} orders checked).`,
  );
  if (findings.length === 0) return;
  report(`Pause the sales concerned, run \`${PROGRAM} backup FILE\`, and audit again.`);
  process.exitCode = 1;
}

export function printAudit(): Promise<void> {
  return withShop(printVerdict);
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
