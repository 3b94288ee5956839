import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { AddressAnswer } from "@/components/payments/answers";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { markHandedBack, markPaid } from "@/lib/payments/manual";
import { paymentMethods, proposedPayWindowSeconds } from "@/lib/payments/methods";
import { countRefundsOwed, paymentsOf } from "@/lib/payments/read-payments";
import { refundOrder } from "@/lib/payments/refund-order";
import { saleDb, shopDb } from "@/lib/platform/mysql/db";
import { changeOrders } from "@/lib/stock/change-orders";
import { withListingLock } from "@/lib/stock/locks";
import { formOf } from "./support/actions";
import {
  clickPay,
  endHolds,
  expectCleanAudit,
  onOrder,
  orderPage,
  statusOf,
  type Won,
  win,
  winMany,
} from "./support/paying";
import { live, makeSale, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, makeShopper, makeShoppers } from "./support/shoppers";

// A real shop without Stripe.

const actor = "admin@demo.example";
const ADDRESS = {
  recipient: "收件人",
  phone: "13800000000",
  country: "CN",
  region: "",
  city: "上海",
  street: "1 号",
  postcode: "",
};

let shop: Shop;
let sale: Awaited<ReturnType<typeof makeSale>>;

beforeAll(async () => {
  shop = await startShop();
  sale = await makeSale(shop);
});

afterAll(() => shop.stop());

const itemOf = ({ saleId }: { saleId: number }) => saleDb().item.findFirstOrThrow({ where: { saleId } });
const historyOf = ({ id }: Won) =>
  saleDb().orderHistory.findMany({ where: { orderId: id }, orderBy: { id: "asc" } });
const sendTo = (order: Won, changes = {}) =>
  onOrder<AddressAnswer>(shop.url(), order, "changeAddressAction", formOf({ ...ADDRESS, ...changes }));

describe("manual payment", () => {
  test("is the only way: the test card and Stripe refuse", async () => {
    expect(await paymentMethods()).toEqual({ stripe: false, manual: true, testCard: false });
    expect(proposedPayWindowSeconds()).toBe(2 * 24 * 3600);
    const order = await win(shop, sale);
    for (const button of ["testCard", "stripe", "free", "manual"])
      expect(await clickPay(shop.url(), order, button)).toEqual({ refused: "notOffered" });
    expect(await statusOf(order)).toBe("unpaid");
    expect((await fetch(`${shop.url()}/api/webhooks/stripe`, { method: "POST" })).status).toBe(404);

    await shopDb().setting.updateMany({ data: { paymentInstructions: "IBAN DE00 0000" } });
    await until(async () => (await orderPage(shop.url(), order)).includes("IBAN DE00 0000Amount$19.99"));
    expect(await orderPage(shop.url(), order)).not.toContain("test card");
  });

  test("counts once, and is refused with the reason", async () => {
    const [open, cancelled] = (await winMany(shop, sale, 2)) as [Won, Won];
    await onOrder(shop.url(), cancelled, "cancelAction");
    const twice = await Promise.all([1, 2].map(() => markPaid([open.id, open.id, cancelled.id, 7], actor)));
    expect(twice.map((results) => results.map(({ result }) => result)).sort()).toEqual([
      ["alreadyPaid", "released", "notFound"],
      ["paid", "released", "notFound"],
    ]);
    expect(await paymentsOf(open.id)).toMatchObject([{ provider: "manual", amountMinor: 1999, actor }]);
    expect(await paymentsOf(cancelled.id)).toEqual([]);
  });

  test.for([true, false])("is refunded by the merchant (restock: %s)", async (restock) => {
    const own = await makeSale(shop, { stock: 5, limit: 2 });
    const order = await win(shop, { ...own, quantity: 2 });
    expect(await refundOrder(order.id, { restock }, actor)).toBe(false);
    await markPaid([order.id], actor);
    expect(await refundOrder(order.id, { restock, note: "坏".repeat(600) }, actor)).toBe(true);
    const units = restock ? 5 : 3;
    expect(await itemOf(own)).toMatchObject({ stockCount: units, stockListed: units, revenueMinor: 0n });
    expect(await countRefundsOwed()).toBe(1);
    expect(await orderPage(shop.url(), order)).toContain("The shop will return $39.98");
    const [{ id = 0 } = {}] = await paymentsOf(order.id);
    expect([await markHandedBack(id, actor), await markHandedBack(id, actor)]).toEqual([true, false]);
    expect(await countRefundsOwed()).toBe(0);
  });

  test("is not asked for when the total is 0", async () => {
    const order = await win(shop, await makeSale(shop, { priceMinor: 0 }));
    expect(await clickPay(shop.url(), order, "free")).toEqual({});
    expect(await statusOf(order)).toBe("paid");
    await refundOrder(order.id, { restock: true }, actor);
    expect(await countRefundsOwed()).toBe(0);
  });
});

describe("the order page's actions", () => {
  test("are the owner's alone, and a blocked owner can only cancel", async () => {
    const order = await win(shop, await makeSale(shop, { priceMinor: 0 }));
    const other = await makeShopper();
    for (const [cookie, refused] of [
      [other.cookie, "notFound"],
      ["", "loggedOut"],
    ] as const) {
      const foreign = { id: order.id, shopper: { ...other, cookie } };
      expect(await clickPay(shop.url(), foreign, "free")).toEqual({ refused });
      expect(await onOrder(shop.url(), foreign, "cancelAction")).toEqual({ refused });
      expect(JSON.stringify(await sendTo(foreign))).toContain(refused);
    }
    const { id } = order.shopper;
    await reviseAccount(id, (tx) => tx.user.updateMany({ where: { id }, data: { blocked: true } }));
    expect(await clickPay(shop.url(), order, "free")).toEqual({ refused: "blocked" });
    expect(await onOrder(shop.url(), order, "cancelAction")).toEqual({});
    expect(await statusOf(order)).toBe("cancelled");
  });

  test("ask for an address first, and let it change within the sale's rules until shipping", async () => {
    const own = await makeSale(shop, { priceMinor: 0 });
    const shopper = await makeShopper();
    const account = { where: { userId: shopper.id } };
    await reviseAccount(shopper.id, (tx) => tx.address.deleteMany(account));
    const order = { id: (await buy(shop.url(), shopper, own)).order?.id as number, shopper };
    const rule = (position: number, kind: string, value: string) => ({
      saleId: own.id,
      position,
      kind,
      value,
    });
    await saleDb().saleRule.createMany({ data: [rule(0, "city", "上海,杭州"), rule(1, "country", "CN")] });

    expect(await clickPay(shop.url(), order, "free")).toEqual({ refused: "needsAddress" });
    expect(await sendTo(order, { city: "北京" })).toMatchObject({ refused: "cityNotServed" });
    expect(await sendTo(order)).toEqual({ saved: true });
    expect(await clickPay(shop.url(), order, "free")).toEqual({});
    expect(await sendTo(order, { country: "DE" })).toMatchObject({ refused: "countryNotServed" });
    expect(await sendTo(order, { city: "杭州市" })).toEqual({ saved: true });
    await changeOrders([order.id], { event: "ship", actor });
    expect(await sendTo(order)).toMatchObject({ refused: "addressFixed" });

    const { shipTo } = await saleDb().order.findUniqueOrThrow({ where: { id: order.id } });
    expect(JSON.parse(shipTo as string)).toEqual({ ...ADDRESS, city: "杭州市" });
    expect((await historyOf(order)).map(({ note }) => note)).toEqual(["", "→ 1 号, 杭州市", ""]);
    expect(await shopDb().address.findFirst(account)).toMatchObject(ADDRESS);
  });
});

describe("releasing", () => {
  test("a shopper's cancel, an admin's cancel and the expiry at once release the units once", async () => {
    const own = await makeSale(shop, { stock: 10, limit: 2 });
    const orders = await winMany(shop, { ...own, quantity: 2 }, 5);
    const ids = orders.map(({ id }) => id);
    // They all queue for the listing's lock, having all seen the orders unpaid.
    const { rivals } = await withListingLock(own.listingId, async () => {
      const cancels = orders.map((order) => onOrder(shop.url(), order, "cancelAction"));
      const admin = changeOrders(ids, { event: "cancel", actor });
      await endHolds(orders);
      await until(async () => {
        const waiting = await saleDb().$queryRawUnsafe<unknown[]>(
          "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'SELECT id FROM listing%'",
        );
        // The admin, the shoppers' batch, and each instance's expiry.
        return waiting.length >= 4;
      }, 3000);
      return { rivals: Promise.allSettled([...cancels, admin]) };
    });
    await rivals;
    for (const order of orders) expect(await historyOf(order)).toHaveLength(1);
    expect(await itemOf(own)).toMatchObject({ stockCount: 10, heldCount: 0 });
  });

  test("an order expires within 2 s, beside a listing that is stuck, and its buyer can buy again", async () => {
    const [own, stuck] = await Promise.all([makeSale(shop, { stock: 1 }), makeSale(shop)]);
    const [order, behindLock] = [await win(shop, own), await win(shop, stuck)];
    const payBy = Date.now() + 700;
    await withListingLock(stuck.listingId, async () => {
      await endHolds([behindLock]);
      await endHolds([order], payBy);
      await until(async () => (await statusOf(order)) === "expired");
    });
    const lateMs = Number((await historyOf(order))[0]?.at) - payBy;
    expect(lateMs).toBeGreaterThanOrEqual(0);
    expect(lateMs).toBeLessThan(2000);
    await until(async () => (await live(shop.url(1), own.id)).items[0]?.available === 1);
    await until(async () => (await buy(shop.url(1), order.shopper, own)).code === "OK", 2000);
    await until(async () => (await statusOf(behindLock)) === "expired");
  });

  test("10,000 orders expire at once while their listing keeps selling", async () => {
    const own = await makeSale(shop, { stock: 20_000 });
    const { saleId, listingId, itemId } = own;
    const shoppers = await makeShoppers(1000);
    await withListingLock(listingId, async (tx) => {
      const rows = Array.from(
        { length: 10_000 },
        (_, n) => `(${saleId},${listingId},${itemId},${1e6 + n},'k',1,1999,0,1999,'unpaid',NOW(3),NOW(3))`,
      );
      await tx.$executeRawUnsafe(
        `INSERT INTO seckill_order (sale_id, listing_id, item_id, user_id, request_key, quantity, unit_price_minor,
           postage_minor, total_minor, status, created_at, pay_by) VALUES ${rows}`,
      );
      await tx.item.updateMany({ where: { saleId }, data: { stockCount: 10_000, heldCount: 10_000 } });
    });

    const expired = () => saleDb().order.count({ where: { saleId, status: "expired" } });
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
});

test("the audit holds, and sees money that is missing or wrongly kept", async () => {
  await expectCleanAudit(shop);
  const [paid, unpaid] = (await winMany(shop, sale, 2)) as [Won, Won];
  await markPaid([paid.id], actor);
  await saleDb().payment.updateMany({ where: { orderId: paid.id }, data: { orderId: unpaid.id } });
  const { code, stdout, stderr } = await shop.run("audit");
  expect(code).toBe(1);
  expect(stdout + stderr).toContain(`order ${paid.id} is paid with a total of 1999, and 0 is kept`);
  expect(stdout + stderr).toContain(`does not pay for order ${unpaid.id}`);
});
