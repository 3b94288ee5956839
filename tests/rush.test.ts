import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { audit } from "@/lib/ops/audit/audit";
import { saleDb } from "@/lib/platform/mysql/db";
import { redis } from "@/lib/platform/redis";
import { endSale, setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { updateSale } from "@/lib/sales/edit/save-sale";
import { gateCount, gateKey } from "@/lib/stock/gate";
import { withListingLock } from "@/lib/stock/locks";
import { startNaiveSeller } from "./support/naive-seller";
import { expectFairRush, rush } from "./support/rush";
import { edited, live, liveOrders, makeSale, seenBy, unitsTaken, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, buyOnce, countCodes, makeShoppers, me, type TestShopper } from "./support/shoppers";

let shop: Shop;
let crowd: TestShopper[];
let used = 0;

/** Shoppers whose rate limit no other test has touched. */
const fresh = () => crowd[crowd.length - ++used];

beforeAll(async () => {
  shop = await startShop();
  crowd = await makeShoppers(5000);
});
afterAll(() => shop.stop());
afterEach(async () => expect((await audit()).findings).toEqual([]));

test("5,000 shoppers rush 100 units, and those told OK are the orders' buyers", async () => {
  const sale = await makeSale(shop);
  const answers = await rush(shop.urls, crowd, sale);
  await expectFairRush(sale.id, 100, crowd, answers);
  expect(countCodes(answers)).toEqual({ OK: 100, SOLD_OUT: 4900 });
  await until(async () => (await live(shop.url(1), sale.id)).items[0].held === 100);
  expect((await live(shop.url(1), sale.id)).items).toEqual([
    { itemId: sale.itemId, available: 0, held: 100, sold: 0, waiting: 0 },
  ]);
  expect(await shop.run("audit")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("All promises hold"),
  });
});

describe("the limit per buyer", () => {
  test("200 clicks make one order, and the other 99 units still sell", async () => {
    const sale = await makeSale(shop);
    const clicker = fresh();
    const clicks = await Promise.all(
      Array.from({ length: 200 }, (_, turn) => buy(shop.url(turn), clicker, sale)),
    );
    expect(countCodes(clicks)).toEqual({
      OK: 1,
      QUOTA_EXCEEDED: expect.any(Number),
      RATE_LIMITED: expect.any(Number),
    });
    expect(countCodes(await rush(shop.urls, crowd.slice(0, 99), sale))).toEqual({ OK: 99 });
  });

  test("MySQL holds it when the gate has forgotten the buyer, and the refused units go back", async () => {
    const sale = await makeSale(shop, { limit: 3, stock: 4 });
    const shopper = fresh();
    await buy(shop.url(0), shopper, { ...sale, quantity: 2 });
    expect(await redis().del(`gate:{${sale.listingId}}:buyer:${shopper.id}`)).toBe(1);
    expect((await buy(shop.url(1), shopper, { ...sale, quantity: 2 })).code).toBe("QUOTA_EXCEEDED");
    expect(await gateCount(sale)).toBe(2);
    expect((await buy(shop.url(0), shopper, sale)).code).toBe("OK");
  });

  test("a buyer at the limit who takes the gate's last unit does not make it look sold out", async () => {
    const sale = await makeSale(shop, { stock: 2 });
    const [winner, next] = [fresh(), fresh()];
    await buy(shop.url(), winner, sale);
    await redis().del(`gate:{${sale.listingId}}:buyer:${winner.id}`);
    const clicks = await withListingLock(sale.listingId, async () => {
      const again = buy(shop.url(0), winner, sale);
      await until(async () => (await gateCount(sale)) === 0);
      const first = buy(shop.url(1), next, sale);
      await sleep(200);
      return [again, first];
    });
    expect(await Promise.all(clicks)).toMatchObject([{ code: "QUOTA_EXCEEDED" }, { code: "OK" }]);
  });

  test("it holds over ten sizes at once", async () => {
    const sale = await makeSale(shop, { sizes: [..."0123456789"] });
    const shopper = fresh();
    const answers = await Promise.all(
      sale.itemIds.map((itemId, turn) => buy(shop.url(turn), shopper, { ...sale, itemId })),
    );
    expect(countCodes(answers)).toEqual({ OK: 1, QUOTA_EXCEEDED: 9 });
  });
});

test("two asked for with one left is refused, and the last unit still sells", async () => {
  const sale = await makeSale(shop, { stock: 1, limit: 2 });
  expect(await buy(shop.url(), fresh(), { ...sale, quantity: 2 })).toMatchObject({
    status: 409,
    code: "NOT_ENOUGH_STOCK",
  });
  expect(await buy(shop.url(), fresh(), sale)).toMatchObject({ status: 201, code: "OK" });
});

describe("the time window", () => {
  test.each([
    ["NOT_STARTED", 60_000, 120_000],
    ["ENDED", -120_000, -1],
    ["ENDED", -9 * 3_600_000, -8 * 3_600_000],
  ])("%s takes nothing (%i ms to %i ms)", async (code, start, end) => {
    const sale = await makeSale(shop, { startTime: Date.now() + start, endTime: Date.now() + end });
    expect(countCodes(await rush(shop.urls, crowd.slice(0, 50), sale))).toEqual({ [code]: 50 });
    expect(await unitsTaken(sale.id)).toBe(0);
  });

  test("no order is dated outside it, though the crowd clicks across both ends", async () => {
    const sale = await makeSale(shop, {
      stock: 5000,
      startTime: Date.now() + 1500,
      endTime: Date.now() + 2500,
    });
    const answers = [];
    for (let turn = 0; Date.now() < sale.endTime + 200; turn++)
      answers.push(await buy(shop.url(turn), crowd[turn % 4000], sale));
    expect(answers.at(-1)?.code).toBe("ENDED");
    const times = (await liveOrders(sale.id)).map((order) => order.createdAt.getTime());
    expect(times.length).toBe(countCodes(answers).OK);
    expect(times.filter((time) => time < sale.startTime || time >= sale.endTime)).toEqual([]);
  });

  test("a pause holds from the moment it is made, before any process has polled", async () => {
    const sale = await makeSale(shop);
    edited(await setSaleEnabled(sale.id, false, "test"));
    expect(countCodes(await rush(shop.urls, crowd.slice(0, 20), sale))).toEqual({ PAUSED: 20 });
  });
});

describe("one request, one order", () => {
  test("a winner's retry gets the same order after the sell-out, a pause and the end, on either process", async () => {
    const sale = await makeSale(shop, { stock: 1 });
    const winner = fresh();
    const wish = { ...sale, key: "first-click" };
    const { order } = await buy(shop.url(0), winner, wish);
    expect(order).toEqual({
      id: expect.any(Number),
      itemId: sale.itemId,
      quantity: 1,
      status: "unpaid",
      payBy: expect.any(Number),
    });
    const expectSameOrder = async () => {
      for (const url of shop.urls)
        expect(await buy(url, winner, { ...wish, retry: true })).toMatchObject({
          status: 200,
          code: "OK",
          order,
        });
    };
    await expectSameOrder();
    await redis().del(`gate:{${sale.listingId}}:buyer:${winner.id}`);
    await expectSameOrder();
    await seenBy(shop, edited(await setSaleEnabled(sale.id, false, "test")));
    await expectSameOrder();
    await seenBy(shop, edited(await endSale(sale.id, "test")));
    await expectSameOrder();
    expect((await buy(shop.url(), fresh(), { ...wish, retry: true })).code).toBe("ENDED");
    expect((await me(shop.url(1), winner, sale.id)).orders).toEqual([{ ...order, key: expect.any(String) }]);
  });

  test.each(["one listing", "two listings"])(
    "one key for two items of %s at once makes one order",
    async (layout) => {
      const item = {
        variantId: null,
        title: "Mug",
        subtitle: "",
        label: "",
        image: "",
        listPriceMinor: 900,
        priceMinor: 500,
        stockListed: 100,
      };
      const groups = layout === "one listing" ? [[item, item]] : [[item], [item]];
      const sale = await makeSale(shop, {
        listings: groups.map((items) => ({ goodsId: null, limitPerBuyer: 5, items })),
      });
      const pairs = await Promise.all(
        crowd
          .slice(0, 40)
          .map((shopper) =>
            Promise.all(
              sale.itemIds.map((itemId, turn) => buy(shop.url(turn), shopper, { ...sale, itemId, key: "k" })),
            ),
          ),
      );
      for (const pair of pairs) expect(pair.map(({ status }) => status).sort()).toEqual([201, 422]);
      expect(await unitsTaken(sale.id)).toBe(40);
    },
  );

  test("keys compare byte for byte, and may hold quotes", async () => {
    const sale = await makeSale(shop, { limit: 9 });
    const shopper = fresh();
    const keys = ["a", "A", "a'", "a\\", "?", '"--'];
    for (const status of [201, 200]) {
      for (const key of keys) expect((await buy(shop.url(), shopper, { ...sale, key })).status).toBe(status);
    }
    expect(await unitsTaken(sale.id)).toBe(keys.length);
  });
});

test("a total other than the page showed is refused", async () => {
  const sale = await makeSale(shop, { priceMinor: 1999, postageMinor: 500, limit: 3 });
  const reprice = (current) => ({
    ...current,
    listings: current.listings.map((listing) => ({
      ...listing,
      items: [{ ...listing.items[0], priceMinor: 2999 }],
    })),
  });
  edited(await updateSale(sale.id, reprice, "test"));
  expect((await buy(shop.url(), fresh(), { ...sale, quantity: 3, totalMinor: 6497 })).code).toBe(
    "PRICE_CHANGED",
  );
  expect((await buy(shop.url(), fresh(), { ...sale, quantity: 3, totalMinor: 9497 })).code).toBe("OK");
  expect(await liveOrders(sale.id)).toMatchObject([{ unitPriceMinor: 2999 }]);
});

describe("a wrong gate", () => {
  test("later buyers do not keep a dead process's units in flight", async () => {
    const sale = await makeSale(shop);
    const expiresAt = Date.now() + 600_000;
    await redis().set(gateKey(sale, "flight"), 3, "PXAT", expiresAt);
    expect((await buy(shop.url(), fresh(), sale)).code).toBe("OK");
    expect(await redis().pexpiretime(gateKey(sale, "flight"))).toBe(expiresAt);
  });

  /** Every shopper sends one key twice and another once, while `disturb` runs again and again. */
  async function disturbedRush(disturb) {
    const sale = await makeSale(shop, { stock: 300 });
    const shoppers = crowd.slice(100, 700);
    let rushing = true;
    const disturbing = (async () => {
      while (rushing) await Promise.all([disturb(sale), sleep(5)]);
    })();
    const answers = await Promise.all(
      shoppers.map((shopper, turn) =>
        Promise.all([
          buy(shop.url(turn), shopper, { ...sale, key: "one" }),
          buy(shop.url(turn + 1), shopper, { ...sale, key: "one", retry: true }),
          buy(shop.url(turn), shopper, { ...sale, key: "two" }),
        ]),
      ),
    );
    rushing = false;
    await disturbing;
    const told = answers.flatMap((own, turn) =>
      own.filter(({ code }) => code === "OK").map(({ order }) => `${shoppers[turn].id} ${order?.id}`),
    );
    const orders = await liveOrders(sale.id);
    expect(new Set(told)).toEqual(new Set(orders.map((order) => `${order.userId} ${order.id}`)));
    expect(new Set(orders.map((order) => order.userId)).size).toBe(orders.length);
    expect(orders.length).toBe(300);
  }

  test("set too high, it oversells nothing", () =>
    disturbedRush((sale) => redis().set(gateKey(sale, "stock"), 1_000_000)));

  test("with its keys deleted mid-rush, it oversells nothing", () =>
    disturbedRush(async (sale) => {
      const prefix = redis().options.keyPrefix;
      const keys = await redis().keys(`${prefix}gate:{${sale.listingId}}:*`);
      if (keys.length > 0) await redis().del(...keys.map((key) => key.slice(prefix.length)));
    }));

  test.each(["0", "-5", "rubbish"])("set to %s, it sells again within 2 s", async (count) => {
    const sale = await makeSale(shop);
    await buy(shop.url(), fresh(), sale);
    await redis().set(gateKey(sale, "stock"), count);
    let turn = 1000;
    const sells = (url: string) =>
      until(async () => (await buyOnce(url, crowd[turn++], sale)).code === "OK", 2000);
    await Promise.all(shop.urls.map(sells));
  });
});

describe("controls", () => {
  test("the rush check catches a seller that reads, then writes", async () => {
    const sale = await makeSale(shop, { stock: 10 });
    const seller = await startNaiveSeller(sale.listingId);
    const shoppers = crowd.slice(0, 200);
    const answers = await rush([seller.url], shoppers, sale);
    seller.stop();
    await expect(expectFairRush(sale.id, 10, shoppers, answers)).rejects.toThrow("units in orders");
    expect((await audit()).findings).toMatchObject([{ promise: "No oversell" }]);
    await saleDb().reservation.deleteMany({ where: { saleId: sale.id } });
    await saleDb().item.updateMany({ where: { saleId: sale.id }, data: { stockCount: 10 } });
  });

  test.each([
    ["No oversell", "UPDATE seckill_goods SET stock_count = stock_count + # WHERE sale_id = ?"],
    ["No oversell", "UPDATE seckill_goods SET held_count = held_count + # WHERE sale_id = ?"],
    [
      "No buyer above the limit",
      "UPDATE listing SET limit_per_buyer = limit_per_buyer - # WHERE sale_id = ?",
    ],
  ])("the audit exits 1 with %s after: %s", async (promise, corruption) => {
    const sale = await makeSale(shop, { limit: 2 });
    await buy(shop.url(), fresh(), { ...sale, quantity: 2 });
    await saleDb().$executeRawUnsafe(corruption.replace("#", "1"), sale.id);
    const result = await shop.run("audit");
    await saleDb().$executeRawUnsafe(corruption.replace("#", "-1"), sale.id);
    expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining(`${promise}: `) });
  });

  test("the audit sees a gate that stays low", async () => {
    const sale = await makeSale(shop);
    await redis().set(gateKey(sale, "flight"), 1);
    await redis().set(gateKey(sale, "stock"), 0);
    expect((await audit()).findings).toMatchObject([{ promise: "No stranded stock" }]);
    await redis().del(gateKey(sale, "flight"));
  });
});
