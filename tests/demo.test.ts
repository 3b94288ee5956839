import { stat } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { createAdmin } from "@/lib/accounts/admins";
import { checkPassword } from "@/lib/accounts/passwords/passwords";
import { shopperOf } from "@/lib/accounts/sessions/sessions";
import { loadShoppers } from "@/lib/accounts/shopper";
import { seedDemo } from "@/lib/demo/seed";
import { config } from "@/lib/platform/config";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { recordSaleEvent } from "@/lib/sales/edit/edit";
import { phaseAt } from "@/lib/sales/sale";
import { connectToEmptyShop } from "@/tests/support/empty-shop";
import { disconnect } from "@/tests/support/shop";
import { makeShoppers } from "@/tests/support/shoppers";

const DAY_MS = 24 * 3600_000;

let starts: Awaited<ReturnType<typeof seedDemo>>[];
beforeAll(async () => {
  await connectToEmptyShop();
  starts = await Promise.all([seedDemo(), seedDemo()]);
});
afterEach(() => vi.useRealTimers());
afterAll(disconnect);

async function phases() {
  const sales = await saleDb().sale.findMany({ orderBy: { id: "asc" } });
  return sales.map(({ status, startTime, endTime }) =>
    phaseAt({ status, startTime: +startTime, endTime: +endTime }, Date.now()),
  );
}

function startAfter(days: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY_MS });
  return seedDemo();
}

test("two instances that start together make one demo shop", async () => {
  expect([await shopDb().goods.count(), await shopDb().image.count()]).toEqual([12, 12]);
  expect(await phases()).toEqual(["live", "coming", "ended", "live"]);
  expect(await saleDb().item.count({ where: { saleId: 1, label: { not: "" } } })).toBe(6);
  expect(await saleDb().draw.findMany({ select: { saleId: true } })).toEqual([{ saleId: 4 }]);
  expect(starts[1]).toEqual(starts[0]);
});

test("the printed logins work, and the admin's is printed only while it does", async () => {
  const logins = await seedDemo();
  for (const { email, password = "" } of Object.values(logins)) {
    const { passwordHash } = await shopDb().user.findUniqueOrThrow({ where: { email } });
    expect(await checkPassword(password, passwordHash)).toBe("right");
  }
  expect((await stat(join(config().SECKILL_HOME, "demo-admin-password"))).mode & 0o777).toBe(0o600);
  await createAdmin(logins.admin.email);
  expect((await seedDemo()).admin).toEqual({ email: logins.admin.email });
});

test("a later start moves unused sales, and leaves alone one that somebody has touched", async () => {
  await startAfter(3);
  expect(await phases()).toEqual(["live", "coming", "ended", "live"]);
  await recordSaleEvent(saleDb(), 1, "owner@shop.example", "edited");
  await startAfter(3);
  expect(await phases()).toEqual(["ended", "coming", "ended", "live", "live"]);
});

test("a draw that has been held is never moved, since its secret is out", async () => {
  await saleDb().draw.updateMany({ data: { stage: "drawn" } });
  await startAfter(12);
  expect(await saleDb().draw.count()).toBe(2);
});

test("demo shoppers are new each time, and logged in as what MySQL says they are", async () => {
  const shoppers = [...(await makeShoppers(2001)), ...(await makeShoppers(2))];
  expect(new Set(shoppers.map(({ id }) => id)).size).toBe(2003);
  for (const { id, cookie } of shoppers.slice(-5)) {
    expect([await shopperOf(cookie)]).toEqual(await loadShoppers([id]));
  }
});
