import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { createApiKey } from "@/lib/accounts/api-keys";
import { audit } from "@/lib/ops/audit/audit";
import { markPaid } from "@/lib/payments/pay-in-full";
import { refundOrder } from "@/lib/payments/refunds/refund-order";
import { saleDb } from "@/lib/platform/mysql/db";
import { gateCount } from "@/lib/stock/gate";
import { cancelHolds } from "@/lib/stock/release";
import { join } from "./support/line";
import { cancelOrder, checkOut, endHolds, orderOf, orderPage, readAs } from "./support/paying";
import { liveOrders, makeSale, saleTerms, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper, makeShoppers, type TestShopper } from "./support/shoppers";
import { stockApi } from "./support/stock-api";

const TOKEN = "a token for the metrics of this test";

let shop: Shop;

beforeAll(async () => {
  shop = await startShop({ instances: 1, env: { BUYER_RATE_LIMIT: "1000", METRICS_TOKEN: TOKEN } });
});
afterAll(() => shop.stop());
afterEach(async () => expect((await audit()).findings).toEqual([]));

async function hold(shopper: TestShopper, wish: Parameters<typeof buy>[2]) {
  const answer = await buy(shop.url(), shopper, wish);
  expect(answer.code).toBe("OK");
  return answer.order?.id as number;
}

const cancel = (id: number) => cancelHolds([id], "shopper");

test("ten cancelled or expired holds, over all sizes, end a shopper's buying in that listing alone", async () => {
  const { listings } = saleTerms({ sizes: ["S", "M"], stock: 20 });
  const sale = await makeSale(shop, { listings: [...listings, ...listings] });
  const [shopper, other] = await makeShoppers(2);
  for (let count = 0; count < 8; count++)
    await cancel(await hold(shopper, { ...sale, itemId: sale.itemIds[count % 2], key: `key-${count}` }));
  const order = async () => {
    const won = { id: await hold(shopper, sale), shopper };
    await checkOut(shop.url(), won, "manual");
    return won;
  };
  await cancelOrder(shop.url(), await order());
  const refunded = await order();
  await markPaid(await orderOf(refunded), "test");
  await refundOrder(refunded.id, {}, { restock: true, actor: "test" });
  await endHolds([{ id: await hold(shopper, sale) }]);
  await until(async () => (await liveOrders(sale.id)).length === 0 && (await gateCount(sale)) === 20);

  // The gate forgets the expired order a moment after MySQL has released it.
  await until(async () => (await buy(shop.url(), shopper, sale)).code !== "QUOTA_EXCEEDED");
  expect(await buy(shop.url(), shopper, sale)).toMatchObject({ status: 409, code: "TOO_MANY_HOLDS" });
  expect(await gateCount(sale)).toBe(20);
  for (const retry of [true, false])
    expect(await buy(shop.url(), shopper, { ...sale, key: "key-0", retry })).toMatchObject({
      status: 200,
      order: { status: "cancelled" },
    });
  await hold(other, sale);
  await hold(shopper, { ...sale, itemId: sale.itemIds[2] });
  const metrics = () => fetch(`${shop.url()}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } });
  await until(async () => (await (await metrics()).text()).includes('code="TOO_MANY_HOLDS"'));
});

test("a line passes over whoever reached ten while waiting, and does not take them again", async () => {
  const sale = await makeSale(shop, { sizes: ["S", "M"], stock: 1 });
  const [holder, shopper, next] = await makeShoppers(3);
  const held = await hold(holder, sale);
  for (const waiter of [shopper, next]) expect((await join(shop.url(), waiter, sale)).code).toBe("OK");
  const otherSize = { ...sale, itemId: sale.itemIds[1] };
  for (let count = 0; count < 10; count++)
    await cancel((await until(async () => (await buy(shop.url(), shopper, otherSize)).order)).id);

  await cancel(held);
  expect((await until(async () => (await liveOrders(sale.id))[0])).userId).toBe(next.id);
  expect(await saleDb().lineEntry.findMany({ where: { userId: shopper.id } })).toMatchObject([
    { status: "skipped" },
  ]);
  expect(await join(shop.url(), shopper, sale)).toMatchObject({ status: 409, code: "TOO_MANY_HOLDS" });
});

test("the checkout of the tenth hold warns, and that of the ninth does not", async () => {
  const [sale, shopper] = [await makeSale(shop), await makeShopper()];
  const warnings: boolean[] = [];
  for (let count = 1; count <= 10; count++) {
    const id = await hold(shopper, sale);
    warnings.push((await readAs(`${shop.url()}/api/checkout/${sale.id}`, shopper)).isLastHold);
    if (count < 9) {
      await cancel(id);
      continue;
    }
    // A released order counts as a released hold does, and its page warns too.
    const won = { id, shopper };
    await checkOut(shop.url(), won, "manual");
    expect((await orderPage(shop.url(), won)).includes("last chance at this item: after 10")).toBe(
      count === 10,
    );
    await cancelOrder(shop.url(), won);
  }
  expect(warnings).toEqual([...Array(9).fill(false), true]);
});

test("a trading system may cancel any number of one buyer's deductions", async () => {
  const api = stockApi(shop.urls, await createApiKey("trader", "test"));
  const { activityId } = await api.open({ stock: 20, quota: 20 });
  for (let count = 0; count < 12; count++) {
    const orderId = `order-${count}`;
    expect(await api.reduce(activityId, { buyerId: "one", orderId })).toBe("OK");
    await api.cancel(activityId, orderId);
  }
});
