import { afterAll, beforeAll, expect, test } from "vitest";
import { cancelOrders } from "@/lib/orders/release-orders";
import { saleDb } from "@/lib/platform/mysql/db";
import { withListingLock } from "@/lib/stock/locks";
import {
  cancelOrder,
  checkOut,
  dropHold,
  endHolds,
  eventsOf,
  expectCleanAudit,
  itemOf,
  kindsOf,
  lockWaiters,
  placeOrder,
  statusOf,
  winMany,
} from "./support/paying";
import { live, makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShoppers } from "./support/shoppers";

// Units go back on sale once and soon, and buyers hardly wait for it.

let shop: Shop;

beforeAll(async () => {
  shop = await startShop();
});

afterAll(() => shop.stop());

async function placeMany(wish: Parameters<typeof winMany>[1], count: number) {
  const orders = await winMany(shop, wish, count);
  await Promise.all(orders.map((order) => checkOut(shop.url(), order, "manual")));
  return orders;
}

test("a shopper's cancel, an admin's cancel and the expiry at once release the units once", async () => {
  const own = await makeSale(shop, { stock: 10, limit: 2 });
  const orders = await placeMany({ ...own, quantity: 2 }, 5);
  // They all queue for the listing's lock, having all seen the orders unpaid.
  const { rivals } = await withListingLock(own.listingId, async () => {
    const cancels = orders.map((order) => cancelOrder(shop.url(), order));
    const admin = cancelOrders(
      orders.map(({ id }) => id),
      "admin@demo.example",
    );
    await endHolds(orders);
    // The admin, the shoppers' batch, and each instance's expiry.
    await until(async () => (await lockWaiters()) >= 4, 3000);
    return { rivals: Promise.allSettled([...cancels, admin]) };
  });
  await rivals;
  for (const order of orders)
    expect(await kindsOf(order)).toEqual(["placed", expect.stringMatching(/cancelled|expired/)]);
  expect(await itemOf(own)).toMatchObject({ stockCount: 10, heldCount: 0 });
});

test.for([
  ["cancels", placeMany, cancelOrder],
  ["drops", (wish, count) => winMany(shop, wish, count), dropHold],
] as const)("40 shoppers' %s at once share a few transactions", async ([, make, giveUp]) => {
  const own = await makeSale(shop, { stock: 40 });
  const held = await make(own, 40);
  const { answers } = await withListingLock(own.listingId, async () => {
    const answers = Promise.all(held.map((one) => giveUp(shop.url(), one)));
    await until(lockWaiters);
    return { answers };
  });
  await answers;
  expect(await itemOf(own)).toMatchObject({ stockCount: 40, heldCount: 0 });
  // A transaction gives all that it releases one time.
  const times = await saleDb().reservation.groupBy({ by: ["releasedAt"], where: { saleId: own.id } });
  expect(times.length).toBeLessThanOrEqual(10);
});

test("an order expires within 2 s, beside a listing that is stuck, and its buyer can buy again", async () => {
  const [own, stuck] = await Promise.all([makeSale(shop, { stock: 1 }), makeSale(shop)]);
  const [order, behindLock] = [
    await placeOrder(shop, own, "manual"),
    await placeOrder(shop, stuck, "manual"),
  ];
  const payBy = Date.now() + 700;
  await withListingLock(stuck.listingId, async () => {
    await endHolds([behindLock]);
    await endHolds([order], payBy);
    await until(async () => (await statusOf(order)) === "expired");
  });
  const lateMs = Number((await eventsOf(order)).at(-1)?.at) - payBy;
  expect(lateMs).toBeGreaterThanOrEqual(0);
  expect(lateMs).toBeLessThan(2000);
  await until(async () => (await live(shop.url(1), own.id)).items[0]?.available === 1);
  await until(async () => (await buy(shop.url(1), order.shopper, own)).code === "OK", 2000);
  await until(async () => (await statusOf(behindLock)) === "expired");
});

test("10,000 holds expire at once while their listing keeps selling", async () => {
  const own = await makeSale(shop, { stock: 20_000 });
  const { saleId, listingId, itemId } = own;
  const shoppers = await makeShoppers(1000);
  await withListingLock(listingId, async (tx) => {
    const rows = Array.from(
      { length: 10_000 },
      (_, n) => `(${saleId},${listingId},${itemId},${1e6 + n},'k',1,1999,'unpaid',NOW(3),NOW(3))`,
    );
    await tx.$executeRawUnsafe(
      `INSERT INTO reservation (sale_id, listing_id, item_id, user_id, request_key, quantity, unit_price_minor,
           status, created_at, pay_by) VALUES ${rows}`,
    );
    await tx.item.updateMany({ where: { saleId }, data: { stockCount: 10_000, heldCount: 10_000 } });
  });

  const expired = () => saleDb().reservation.count({ where: { saleId, status: "expired" } });
  const seen: number[] = [];
  await until(async () => {
    expect((await buy(shop.url(seen.length), shoppers[seen.length], own)).code).toBe("OK");
    return seen[seen.push(await expired()) - 1] === 10_000;
  }, 20_000);
  expect(seen.filter((count) => count > 0 && count < 10_000).length, "sales in mid-expiry").toBeGreaterThan(
    1,
  );
  expect(await itemOf(own)).toMatchObject({ stockCount: 20_000 - seen.length, heldCount: seen.length });
});

test("the audit holds after all this", () => expectCleanAudit(shop));
