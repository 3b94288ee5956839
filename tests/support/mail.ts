import { randomUUID } from "node:crypto";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { countUnsentMail } from "@/lib/platform/mail";
import { until } from "./sales";
import { makeShoppers } from "./shoppers";

export function drained() {
  return until(async () => (await countUnsentMail()) === 0);
}

/** Logged-in shoppers whose emails can receive mail. */
export async function mailable(count: number, fields = {}) {
  const shoppers = await makeShoppers(count);
  for (const shopper of shoppers) {
    shopper.email = `${randomUUID()}@shop.example`;
    const data = { email: shopper.email, ...fields };
    await reviseAccount(shopper.id, (tx) => tx.user.updateMany({ where: { id: shopper.id }, data }));
  }
  return shoppers;
}
