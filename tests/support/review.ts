import { randomUUID } from "node:crypto";
import { recordSigns } from "@/lib/accounts/login/signs";

/** As if they had all logged in from one browser, each on a network of their own. */
export function shareBrowser(shoppers: { id: number }[]) {
  const browser = randomUUID();
  return recordSigns(shoppers.map(({ id }) => ({ userId: id, browser, network: randomUUID() })));
}
