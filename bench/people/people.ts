import { Random } from "@/chaos/random";
import type { Account } from "./account";
import { makeResellers } from "./resellers";
import { makeShoppers } from "./shoppers";
import { World } from "./world";

export type { Account };

/** Synthetic accounts of 5,000 honest shoppers and of 20 resellers with 100 each, in order of arrival. */
export function makeAccounts(seed: string): Account[] {
  const random = new Random(`people/${seed}`);
  const world = new World(random.fork("world"));
  const shoppers = makeShoppers(random.fork("shoppers"), world);
  const resellers = makeResellers(random.fork("resellers"), world);
  return random.shuffled([...shoppers, ...resellers]);
}
