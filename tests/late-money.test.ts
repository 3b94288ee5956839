import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cancelOrders } from "@/lib/orders/release-orders";
import { markPaid, recordAsOwed } from "@/lib/payments/pay-in-full";
import { paymentsOf } from "@/lib/payments/read-payments";
import { recordPayment } from "@/lib/payments/record-payment";
import { decideRefund } from "@/lib/payments/refunds/decide-refund";
import { saleDb } from "@/lib/platform/mysql/db";
import { gateCount } from "@/lib/stock/gate";
import { join } from "./support/line";
import {
  changeSettings,
  endHolds,
  eventsOf,
  expectCleanAudit,
  itemOf,
  orderOf,
  outcomesOf,
  placeOrder,
  reaches,
  refundIs,
  refundOf,
  statusOf,
  win,
} from "./support/paying";
import { startInstance } from "./support/program";
import { makeGoods } from "./support/sale-console";
import { makeSale, saleTerms, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper } from "./support/shoppers";
import { type AtStripe, type StripeOrders, stripeOrders } from "./support/stripe-orders";
import { type StandIn, startStripe } from "./support/stripe-stand-in";

// Money that the shop hears of after it has released the order.

const actor = "admin@demo.example";

let stripe: StandIn;
let shop: Shop;
let steps: StripeOrders;

beforeAll(async () => {
  stripe = await startStripe();
  shop = await startShop({ instances: 1, env: { ...stripe.env, BUYER_RATE_LIMIT: "100" } });
  steps = stripeOrders(shop, stripe);
  await changeSettings({ paymentInstructions: "IBAN DE00 0000" });
});

afterAll(() => shop.stop().then(stripe.stop));

type Wish = Parameters<typeof win>[1];

const onItsWay = async (wish: Wish) => steps.pay(await steps.atStripe(wish), { delayed: true });

async function expired<T extends { id: number }>(order: T) {
  await endHolds([order]);
  await reaches(order, "expired");
  return order;
}

function arrive({ session }: AtStripe) {
  stripe.settle(session, true);
  return steps.notify("checkout.session.async_payment_succeeded", session);
}

async function expectReturned(order: AtStripe, status = "expired") {
  await refundIs(order, "done");
  expect([await statusOf(order), await outcomesOf(order)]).toEqual([status, ["late"]]);
  expect(stripe.refundsOf(order.session)).toMatchObject([{ amount: order.session.amount_total }]);
}

describe.concurrent("from Stripe", () => {
  test("takes the units again while they are free", async () => {
    const sale = await makeSale(shop, { stock: 2, limit: 2, postageMinor: 500 });
    const order = await expired(await onItsWay({ ...sale, quantity: 2 }));
    await arrive(order);
    expect(await orderOf(order)).toMatchObject({ status: "paid", lines: [{ status: "paid" }] });
    expect((await eventsOf(order)).slice(-2)).toMatchObject([
      { kind: "expired" },
      { kind: "paid", late: true },
    ]);
    expect(await itemOf(sale)).toMatchObject({ stockCount: 0, heldCount: 0, revenueMinor: 4498n });
    await until(async () => (await gateCount(sale)) === 0);
  });

  test("goes back when one of its units is taken", async () => {
    const sale = await makeSale(shop, { stock: 2, limit: 2 });
    const order = await expired(await onItsWay({ ...sale, quantity: 2 }));
    await until(() => win(shop, sale).catch(() => undefined));
    await arrive(order);
    await expectReturned(order);
    expect(await itemOf(sale)).toMatchObject({ stockCount: 1, revenueMinor: 0n });
  });

  test("goes back when its buyer has bought up to the limit since", async () => {
    const sale = await makeSale(shop);
    const order = await expired(await onItsWay(sale));
    await until(async () => (await buy(shop.url(), order.shopper, sale)).code === "OK");
    await arrive(order);
    await expectReturned(order);
  });

  test("goes back when somebody waits, though a unit is free", async () => {
    const sale = await makeSale(shop, { stock: 2, limit: 2 });
    const order = await onItsWay(sale);
    await win(shop, sale);
    // One unit is too few for them, so it stays free.
    expect((await join(shop.url(), await makeShopper(), { ...sale, quantity: 2 })).code).toBe("OK");
    await expired(order);
    expect(await itemOf(sale)).toMatchObject({ stockCount: 1, waitingCount: 1 });
    await arrive(order);
    await expectReturned(order);
  });

  test("does not undo the merchant's cancelling", async () => {
    const order = await onItsWay(await makeSale(shop));
    await cancelOrders([order.id], actor);
    await arrive(order);
    await expectReturned(order, "cancelled");
  });

  test("of two orders for the last unit pays one", async () => {
    const sale = await makeSale(shop, { stock: 1 });
    const first = await expired(await onItsWay(sale));
    const second = await expired(await until(() => onItsWay(sale).catch(() => undefined)));
    // One through the shop, and one through this process, which queues apart from it.
    stripe.settle(second.session, true);
    const money = { provider: "stripe", actor: "stripe", amountMinor: 1999, currency: "USD" };
    await Promise.all([
      arrive(first),
      recordPayment(await orderOf(second), { ...money, reference: second.session.payment_intent }),
    ]);
    expect([...(await outcomesOf(first)), ...(await outcomesOf(second))].sort()).toEqual([
      "accepted",
      "late",
    ]);
    expect(await itemOf(sale)).toMatchObject({ stockCount: 0, revenueMinor: 1999n });
  });

  test.for([true, false])(
    "after the sale's end needs the unit in the catalogue (listed again: %s)",
    async (listedAgain) => {
      const goods = await makeGoods([1]);
      const { listings } = saleTerms({ stock: 1 });
      listings[0].goodsId = goods.id;
      listings[0].items[0].variantId = goods.variants[0].id;
      const sale = await makeSale(shop, { listings });
      const order = await expired(await onItsWay(sale));
      await saleDb().sale.updateMany({ where: { id: sale.id }, data: { endTime: new Date() } });
      if (listedAgain) await makeSale(shop, { listings });
      await arrive(order);
      expect(await outcomesOf(order)).toEqual([listedAgain ? "late" : "accepted"]);
    },
  );
});

describe.concurrent("a transfer", () => {
  test("is accepted while the units are free, even after the merchant's cancelling", async () => {
    const sale = await makeSale(shop, { stock: 1 });
    const order = await placeOrder(shop, sale, "manual");
    await cancelOrders([order.id], actor);
    expect(await markPaid(await orderOf(order), actor)).toBe("accepted");
    expect(await itemOf(sale)).toMatchObject({ stockCount: 0, revenueMinor: 1999n });
  });

  test("is refused once they are gone, and can be recorded as owed, once", async () => {
    const sale = await makeSale(shop, { stock: 1 });
    const won = await expired(await placeOrder(shop, sale, "manual"));
    await until(() => win(shop, sale).catch(() => undefined));
    const order = await orderOf(won);
    expect(await markPaid(order, actor)).toBe("late");
    expect(await paymentsOf(order.id)).toEqual([]);
    expect([await recordAsOwed(order, actor), await recordAsOwed(order, actor)]).toEqual(["late", "repeat"]);
    const refund = await refundOf(won);
    expect(refund).toMatchObject({ amountMinor: 1999, state: "owed", decisions: ["handBack"] });
    expect(await decideRefund(refund.id, "handBack", actor)).toBeUndefined();
    expect(await statusOf(won)).toBe("expired");
  });
});

test("a payment made in time while the shop was down keeps its unit", async () => {
  const sale = await makeSale(shop, { stock: 1 });
  const order = await steps.atStripe(sale);
  await shop.instances[0].stop();
  stripe.pay(order.session);
  await endHolds([order]);
  const restarted = await startInstance(shop.env);
  try {
    await reaches(order, "paid");
    expect(await paymentsOf(order.id)).toMatchObject([{ outcome: "accepted", refunds: [] }]);
    expect(await itemOf(sale)).toMatchObject({ stockCount: 0, heldCount: 0 });
  } finally {
    await restarted.stop();
  }
});

test("the audit holds after all this", () => expectCleanAudit(shop));
