import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { findMyOrder, type MyOrder } from "@/lib/orders/my-orders";
import { markHandedBack, markPaid } from "@/lib/payments/manual";
import { countRefundsOwed, paymentsOf } from "@/lib/payments/read-payments";
import { refundOrder } from "@/lib/payments/refund-order";
import { startCheckout } from "@/lib/payments/stripe/start-checkout";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import {
  clickPay,
  endHolds,
  expectCleanAudit,
  onOrder,
  orderPage,
  outcomesOf,
  putOffPolls,
  reaches,
  refundIs,
  refundOf,
  statusOf,
  type Won,
  win,
  winMany,
} from "./support/paying";
import { makeSale, unitsTaken, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { type Session, type StandIn, startStripe } from "./support/stripe-stand-in";

// Most tests spend their time waiting for the shop's next poll or retry, so they wait together.
vi.setConfig({ maxConcurrency: 20 });

let stripe: StandIn;
let shop: Shop;
let sale: Awaited<ReturnType<typeof makeSale>>;

beforeAll(async () => {
  stripe = await startStripe();
  shop = await startShop({ env: stripe.env });
  sale = await makeSale(shop);
});

afterEach(() => {
  stripe.behaviour.api = "up";
});

afterAll(() => shop.stop().then(stripe.stop));

async function atCheckout(wish: Parameters<typeof win>[1] = sale) {
  const order = await win(shop, wish);
  const session = stripe.sessionAt((await clickPay(shop.url(), order, "stripe")).url);
  return { ...order, session };
}

const completed = (session: Session, turn = 0) =>
  stripe.deliver(shop.url(turn), "checkout.session.completed", session);

async function paidOrder(wish?: Parameters<typeof win>[1]) {
  const order = await atCheckout(wish);
  stripe.pay(order.session);
  expect(await completed(order.session)).toBe(200);
  return order;
}

const refund = ({ id }: Won) => refundOrder(id, { restock: true }, "admin@demo.example");

describe("paying and refunding", () => {
  test("one webhook ten times at once, with the browser's return, pays once", async () => {
    const order = await atCheckout();
    stripe.pay(order.session);
    const [page, ...statuses] = await Promise.all([
      orderPage(shop.url(), order, "?from=stripe"),
      ...Array.from({ length: 10 }, (_, turn) => completed(order.session, turn)),
    ]);
    expect(statuses).toEqual(Array(10).fill(200));
    expect(page).toContain("Thank you");
    expect(await paymentsOf(order.id)).toMatchObject([
      { outcome: "accepted", amountMinor: 1999, refund: null },
    ]);
    expect(await saleDb().orderHistory.count({ where: { orderId: order.id } })).toBe(1);
  });

  test("the return pays before any webhook, but only if Stripe has the money", async () => {
    const order = await atCheckout();
    await putOffPolls([order]);
    expect(await orderPage(shop.url(), order, "?from=stripe")).toContain("waiting for Stripe");
    stripe.pay(order.session);
    expect(await orderPage(shop.url(), order, "?from=stripe")).toContain("Thank you");
  });

  test("a bad or old signature, an unpaid session and another shop's session pay nothing", async () => {
    const order = await atCheckout();
    const claimed = { ...order.session, status: "complete", payment_status: "paid", payment_intent: "pi_1" };
    const type = "checkout.session.completed";
    expect(await stripe.deliver(shop.url(), type, claimed, { secret: "whsec_other" })).toBe(400);
    expect(await stripe.deliver(shop.url(), type, claimed, { timestamp: 1_000_000_000 })).toBe(400);
    expect((await fetch(`${shop.url()}/api/webhooks/stripe`, { method: "POST", body: "{}" })).status).toBe(
      400,
    );
    expect(await stripe.deliver(shop.url(), type, { ...claimed, id: "cs_test_elsewhere" })).toBe(200);
    expect(await stripe.deliver(shop.url(), type, { ...claimed, payment_status: "unpaid" })).toBe(200);
    expect(await stripe.deliver(shop.url(), "customer.created", {})).toBe(200);
    expect([await statusOf(order), await outcomesOf(order)]).toEqual(["unpaid", []]);
  });

  test.concurrent.for([{ amount_total: 1998 }, { currency: "eur" }])(
    "%o pays nothing, and goes back",
    async (wrong) => {
      const order = await atCheckout();
      stripe.pay(Object.assign(order.session, wrong));
      await completed(order.session);
      await refundIs(order, "done");
      expect([await statusOf(order), await outcomesOf(order)]).toEqual(["unpaid", ["mismatch"]]);
      expect(stripe.refundsOf(order.session)).toMatchObject([{ amount: order.session.amount_total }]);
    },
  );

  test.concurrent("a second payment for one order is refunded", async () => {
    const order = await atCheckout();
    await putOffPolls([order]);
    stripe.pay(order.session);
    expect(await markPaid([order.id], "admin@demo.example")).toMatchObject([{ result: "paid" }]);
    await completed(order.session);
    await refundIs(order, "done");
    expect([await statusOf(order), await outcomesOf(order)]).toEqual(["paid", ["accepted", "duplicate"]]);
    expect(stripe.refundsOf(order.session)).toMatchObject([{ amount: 1999 }]);
    expect(await orderPage(shop.url(), order)).toContain(
      "$19.99 has been refunded.This order had already been paid",
    );
  });

  test.concurrent("a lost webhook loses nothing", async () => {
    const order = await atCheckout();
    stripe.pay(order.session);
    await reaches(order, "paid");
  });

  test.concurrent("clicks at once lead to one session, and later clicks make no other", async () => {
    const order = await win(shop, sale);
    const clicks = await Promise.all([0, 1, 2, 3].map((turn) => clickPay(shop.url(turn), order, "stripe")));
    const made = stripe.sessionsOf(order.id).length;
    clicks.push(await clickPay(shop.url(), order, "stripe"));
    expect([...new Set(clicks.map(({ url }) => url))]).toEqual([expect.stringContaining("/pay/cs_")]);
    expect(stripe.sessionsOf(order.id)).toHaveLength(made);
  });

  test.concurrent.for([
    ["an expiry", (order: Won) => endHolds([order])],
    ["a cancel", (order: Won) => onOrder(shop.url(), order, "cancelAction")],
    ["another payment", (order: Won) => markPaid([order.id], "admin@demo.example")],
  ] as const)("%s expires the session", async ([, end]) => {
    const order = await atCheckout();
    await end(order);
    await until(() => order.session.status === "expired");
    await until(() =>
      saleDb().stripeCheckout.count({ where: { orderId: order.id, state: "closed", dueAt: null } }),
    );
  });

  test.concurrent("a hold of days gets a session that Stripe allows, and another when that lapses", async () => {
    const order = await atCheckout(await makeSale(shop, { payWindowSeconds: 3 * 24 * 3600 }));
    order.session.status = "expired";
    await stripe.deliver(shop.url(), "checkout.session.expired", order.session);
    expect(stripe.sessionAt((await clickPay(shop.url(), order, "stripe")).url).status).toBe("open");
  });

  test.concurrent.for([true, false])(
    "a delayed payment is followed to its end (arrives: %s)",
    async (arrives) => {
      const order = await atCheckout();
      stripe.pay(order.session, { delayed: true });
      await completed(order.session);
      expect(await clickPay(shop.url(), order, "stripe")).toEqual({ refused: "processing" });
      stripe.settle(order.session, arrives);
      await until(() => saleDb().stripeCheckout.count({ where: { orderId: order.id, state: "closed" } }));
      expect(await statusOf(order)).toBe(arrives ? "paid" : "unpaid");
      expect(await clickPay(shop.url(), order, "stripe")).toHaveProperty(arrives ? "refused" : "url");
    },
  );

  test.concurrent("a total under Stripe's minimum is refused with the reason", async () => {
    const order = await win(shop, await makeSale(shop, { priceMinor: 1 }));
    expect(await clickPay(shop.url(), order, "stripe")).toEqual({ refused: "cannotCharge" });
  });

  test.concurrent("an error that Stripe would replay, then a lost answer, end in one refund", async () => {
    const order = await paidOrder();
    stripe.planRefunds(order.session, "fault", "unanswered");
    const [{ id: paymentId } = {}] = await paymentsOf(order.id);
    expect((await Promise.all([refund(order), refund(order)])).sort()).toEqual([false, true]);
    for (const attempts of [1, 2]) {
      await until(async () => {
        const seen = await refundOf(order);
        return seen?.attempts === attempts && Number(seen.nextTryAt) < Date.now() + 5000;
      });
      expect(await refundOf(order)).toMatchObject({ state: "owed", lastError: "Stripe has a fault" });
      await saleDb().refund.updateMany({ where: { paymentId }, data: { dueAt: new Date() } });
    }
    await refundIs(order, "done");
    expect(stripe.refundsOf(order.session)).toMatchObject([{ amount: 1999, status: "succeeded" }]);
  });

  test.concurrent("a pending refund is followed, and one that the bank sends back is owed again", async () => {
    const order = await paidOrder();
    stripe.planRefunds(order.session, "pending");
    await refund(order);
    await refundIs(order, "pending");
    const [first = {}] = stripe.refundsOf(order.session);
    const [{ id: paymentId = 0 } = {}] = await paymentsOf(order.id);
    expect(await markHandedBack(paymentId, "admin@demo.example")).toBe(false);
    Object.assign(first, { status: "succeeded" });
    await refundIs(order, "done");

    Object.assign(first, { status: "failed", failure_reason: "expired_or_canceled_card" });
    await stripe.deliver(shop.url(), "refund.failed", first);
    await refundIs(order, "owed");
    expect((await refundOf(order))?.lastError).toBe("expired_or_canceled_card");
    await refundIs(order, "done");
    expect(stripe.refundsOf(order.session).map(({ status }) => status)).toEqual(["succeeded", "failed"]);
  });
});

test("expiry raced against payment 200 times ends paid with a unit, or released with one refund", async () => {
  const raced = await makeSale(shop, { stock: 200 });
  const page = { locale: "en", email: "a@demo.example", orderUrl: shop.url(), postageLabel: "" } as const;
  const winners = await winMany(shop, raced, 200);
  const orders: (Won & { session: Session })[] = [];
  const checkOut = async (order: Won) => {
    const started = await startCheckout((await findMyOrder(order.shopper.id, order.id)) as MyOrder, page);
    return { ...order, session: stripe.sessionAt((started as { url: string }).url) };
  };
  while (winners.length > 0) orders.push(...(await Promise.all(winners.splice(0, 20).map(checkOut))));
  await putOffPolls(orders);
  await Promise.all(
    orders.map(async (order, turn) => {
      await sleep(turn * 10);
      stripe.pay(order.session);
      // The first payment surely wins and the last surely loses. The rest arrive all over the expiry's half second.
      if (turn > 0) await endHolds([order]);
      await (turn === 199 ? reaches(order, "expired") : sleep((turn % 20) * 15));
      await until(async () => (await completed(order.session, turn)) === 200);
    }),
  );
  await until(async () => (await countRefundsOwed()) === 0, 30_000);

  const endings: string[] = [];
  for (const order of orders) {
    const refunded = stripe.refundsOf(order.session).map(({ amount }) => amount);
    endings.push(`${await statusOf(order)} ${await outcomesOf(order)} [${refunded}]`);
  }
  expect(new Set(endings)).toEqual(new Set(["paid accepted []", "expired late [1999]"]));
  expect(await unitsTaken(raced.id)).toBe(endings.filter((ending) => ending.startsWith("paid")).length);
});

test.for(["down", "hanging"] as const)(
  "with Stripe %s, orders expire and sell, and the money follows",
  async (api) => {
    const lastUnit = await makeSale(shop, { stock: 1 });
    const [order, other] = [await atCheckout(lastUnit), await win(shop, sale)];
    stripe.behaviour.api = api;
    stripe.pay(order.session);
    const click = clickPay(shop.url(), other, "stripe");
    const payBy = Date.now() + 500;
    await endHolds([order], payBy);
    await reaches(order, "expired");
    const { at } = await saleDb().orderHistory.findFirstOrThrow({ where: { orderId: order.id } });
    expect(+at - payBy).toBeLessThan(2000);
    await until(() => win(shop, lastUnit).catch(() => undefined));
    expect(await click).toEqual({ refused: "stripeDown" });

    stripe.behaviour.api = "up";
    await refundIs(order, "done");
    expect(await outcomesOf(order)).toEqual(["late"]);
    expect(stripe.refundsOf(order.session)).toHaveLength(1);
  },
);

test.for([
  ["USD", { priceMinor: 1999, postageMinor: 450 }, 3, "$64.47", 6447, "3,19.99,4.50,64.47,USD"],
  ["JPY", { priceMinor: 500 }, 1, "¥500", 500, "1,500,0,500,JPY"],
  ["HUF", { priceMinor: 1990 }, 1, "1,990", 199_000, "1,1990,0,1990,HUF"],
  ["ISK", { priceMinor: 500 }, 1, "500", 50_000, "1,500,0,500,ISK"],
] as const)("an order in %s agrees on the page, at Stripe, in the refund and in the CSV", async (row) => {
  const [currency, terms, quantity, shown, charged, cells] = row;
  await shopDb().setting.updateMany({ data: { currency } });
  const wish = { ...(await makeSale(shop, { ...terms, limit: 3 })), quantity };
  // Each process keeps the settings for half a second.
  await sleep(500);
  const order = await paidOrder(wish);
  expect((await orderPage(shop.url(), order)).split("Total")[1]).toContain(shown);
  expect(order.session).toMatchObject({ amount_total: charged, currency: currency.toLowerCase() });
  expect(await refund(order)).toBe(true);
  await refundIs(order, "done");
  expect(stripe.refundsOf(order.session)).toMatchObject([{ amount: charged }]);
  expect(await orderPage(shop.url(), order)).toContain(`${shown} has been refunded`);

  const { id, cookie } = order.shopper;
  await reviseAccount(id, (tx) => tx.user.updateMany({ where: { id }, data: { role: "admin" } }));
  const csv = await fetch(`${shop.url()}/en/admin/orders/export?sale=${wish.saleId}`, {
    headers: { cookie },
  });
  expect((await csv.text()).replaceAll('"', "")).toContain(`,${cells},`);
});

test("the audit holds after all this", () => expectCleanAudit(shop));
