import { afterAll, beforeAll, expect, test } from "vitest";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { redis } from "@/lib/platform/redis";
import { seckill } from "./support/program";
import { type Shop, startShop } from "./support/shop";

let shop: Shop;
beforeAll(async () => {
  // One address may make 60 calls at once, so a crowd that shared one would have to retry.
  shop = await startShop({ instances: 1, demo: true, env: { ADDRESS_RATE_LIMIT: "10" } });
});
afterAll(() => shop.stop());

const rehearse = (...args: string[]) =>
  seckill(["rehearse", ...args], { ...shop.env, PORT: String(shop.instances[0].port) });

test.runIf(process.platform === "linux")("a crowd buys exactly the stock, and is cleared away", async () => {
  const usersBefore = await shopDb().user.count();
  const { code, stdout, stderr } = await rehearse("--shoppers", "1,000", "--units", "30");
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/Units sold +30 of 30\n/);
  expect(stdout).toMatch(/"You got it" +30\n/);
  expect(stdout).toMatch(/"Sold out" +970\n/);
  expect(stdout).toContain("All promises hold");
  expect(stderr).toContain("Buying: 1,000 of 1,000\n");

  const sale = await saleDb().sale.findFirstOrThrow({ orderBy: { id: "desc" } });
  expect([sale.storefront, sale.endTime <= new Date()]).toEqual([false, true]);
  const holds = await saleDb().reservation.findMany({ where: { saleId: sale.id } });
  expect(holds.map(({ status }) => status)).toEqual(Array(30).fill("cancelled"));
  expect(await shopDb().user.count()).toBe(usersBefore + 30);
  expect(await redis().keys(`${redis().options.keyPrefix}*account*:${holds[0].userId}`)).toEqual([]);
});

test("a bad count and a stopped shop are refused with what to do", async () => {
  expect((await rehearse("--shoppers", "100001")).stderr).toMatch(/^--shoppers must be .* as in: seckill /);
  await shop.instances[0].stop();
  expect(await rehearse()).toMatchObject({ code: 1, stderr: expect.stringContaining("`seckill start`") });
});
