import { expect } from "vitest";
import { seckill } from "./program";
import { connectTo, newShopEnv } from "./shop";

/** A migrated shop that serves nothing, for tests of lib/ alone. */
export async function connectToEmptyShop() {
  const env = await newShopEnv();
  expect(await seckill(["admin", "create", "owner@shop.example"], env)).toMatchObject({ code: 0 });
  await connectTo(env);
}
