import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { createApiKey } from "@/lib/accounts/api-keys";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { audit } from "@/lib/ops/audit/audit";
import { withConnection } from "@/lib/platform/mysql/connection";
import { saleDb } from "@/lib/platform/mysql/db";
import { endSale, setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { updateSale } from "@/lib/sales/edit/save-sale";
import { cancelHolds } from "@/lib/stock/release";
import { join, leave, positions } from "./support/line";
import { mailable } from "./support/mail";
import { edited, live, liveOrders, makeSale, seenBy, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, countCodes, makeShoppers, me, type TestShopper } from "./support/shoppers";
import { type Smtp, startSmtp } from "./support/smtp";
import { stockApi } from "./support/stock-api";

let shop: Shop;
let smtp: Smtp;
let crowd: TestShopper[];
const fresh = (count: number) => crowd.splice(0, count);

beforeAll(async () => {
  smtp = await startSmtp();
  shop = await startShop({ env: { SMTP_URL: smtp.url } });
  crowd = await makeShoppers(600);
});
afterAll(() => shop.stop().then(smtp.stop));
afterEach(async () => expect((await audit()).findings).toEqual([]));

/** A sale whose first item is all in unpaid orders of one unit. */
async function soldOut(options: Parameters<typeof makeSale>[1] & { stock: number }) {
  const sale = await makeSale(shop, options);
  const answers = await Promise.all(fresh(options.stock).map((shopper) => buy(shop.url(), shopper, sale)));
  return { ...sale, orderIds: answers.map(({ order }) => order.id) };
}

async function queue(shoppers: TestShopper[], wish: Parameters<typeof join>[2]) {
  for (const [turn, shopper] of shoppers.entries())
    expect((await join(shop.url(turn), shopper, wish)).status).toBe(201);
}

const cancel = (orderIds: number[]) => cancelHolds(orderIds, "test");
const holders = async (saleId: number) => (await liveOrders(saleId)).map(({ userId }) => userId);
const ids = (shoppers: TestShopper[]) => shoppers.map(({ id }) => id);
const heldBy = (saleId: number, shoppers: TestShopper[]) =>
  vi.waitFor(async () => expect(await holders(saleId)).toEqual(ids(shoppers)), 8000);

test.concurrent("scripts that poll the buy route or the stock API never get a returned unit ahead of the line", async () => {
  const sale = await soldOut({ stock: 1 });
  const waiters = fresh(6);
  await queue(waiters, sale);
  const api = stockApi(shop.urls, await createApiKey("poller", "test"));
  const codes = new Set<string>();
  let polling = true;
  const poll = async (attempt: () => Promise<string>, restMs: number) => {
    while (polling) await Promise.all([attempt().then((code) => codes.add(code)), sleep(restMs)]);
  };
  const scripts = [
    ...fresh(20).map((script, turn) => poll(async () => (await buy(shop.url(turn), script, sale)).code, 100)),
    poll(() => api.reduce(sale.id, { itemId: sale.itemId }), 5),
  ];
  for (const waiter of waiters) {
    await cancel((await liveOrders(sale.id)).map(({ id }) => id));
    await heldBy(sale.id, [waiter]);
  }
  polling = false;
  await Promise.all(scripts);
  codes.delete("RATE_LIMITED");
  expect([...codes].sort()).toEqual(["SOLD_OUT", "STOCK_NOT_ENOUGH"]);

  await cancel((await liveOrders(sale.id)).map(({ id }) => id));
  await until(async () => (await live(shop.url(), sale.id)).items[0].available === 1);
  expect((await buy(shop.url(), fresh(1)[0], sale)).code).toBe("OK");
});

test.concurrent("ten at the head let their offers lapse, the next ten get them in order, and rejoining goes to the back", async () => {
  const sale = await soldOut({ stock: 10 });
  const waiters = fresh(22);
  await queue(waiters, sale);
  await cancel(sale.orderIds);
  await heldBy(sale.id, waiters.slice(0, 10));
  await saleDb().reservation.updateMany({
    where: { saleId: sale.id, status: "unpaid" },
    data: { payBy: new Date() },
  });
  await heldBy(sale.id, waiters.slice(10, 20));
  for (const { createdAt, payBy } of await liveOrders(sale.id)) expect(+payBy - +createdAt).toBe(900_000);

  expect((await me(shop.url(), waiters[0], sale.id)).orders).toMatchObject([{ status: "expired" }]);
  expect((await join(shop.url(), waiters[0], sale)).status).toBe(201);
  expect((await join(shop.url(), waiters[10], sale)).status).toBe(200);
  expect(await positions(shop.url(1), [waiters[20], waiters[21], waiters[0]], sale.id)).toEqual([1, 2, 3]);
});

test.concurrent("places stay exact as people join together, leave, come back and are served", async () => {
  const sale = await soldOut({ stock: 3 });
  const joiners = fresh(60);
  const clicks = await Promise.all(
    [...joiners, ...joiners].map((shopper, turn) =>
      join(shop.url(turn + Math.floor(turn / 60)), shopper, sale),
    ),
  );
  expect(clicks.filter(({ status }) => status === 201)).toHaveLength(60);
  expect(clicks.slice(60).map(({ ticket }) => ticket)).toEqual(
    clicks.slice(0, 60).map(({ ticket }) => ticket),
  );
  const first = await positions(shop.url(), joiners, sale.id);
  let line = joiners.map((_, index) => joiners[first.indexOf(index + 1)]);
  const expectLine = async () =>
    expect(await positions(shop.url(1), line, sale.id)).toEqual(line.map((_, index) => index + 1));

  const leavers = line.filter((_, index) => index % 3 === 0 || index === 1 || index === 59);
  await Promise.all(leavers.map((shopper, turn) => leave(shop.url(turn), shopper, sale)));
  expect(await leave(shop.url(), leavers[0], sale)).toMatchObject({ status: 200, left: false });
  await queue([leavers[0]], sale);
  line = [...line.filter((shopper) => !leavers.includes(shopper)), leavers[0]];
  await expectLine();
  await cancel(sale.orderIds);
  await heldBy(sale.id, line.splice(0, 3));
  await expectLine();
});

test.concurrent("joining is refused as buying is, and while units are free", async () => {
  const [shopper, holder] = fresh(2);
  const sale = await makeSale(shop, { stock: 1 });
  const coming = await makeSale(shop, { startTime: Date.now() + 60_000 });
  const invited = await makeSale(shop, { stock: 0, rules: [{ kind: "allowList", value: holder.email }] });
  const codeOf = async (who: TestShopper | undefined, wish: object) =>
    (await join(shop.url(), who, { ...sale, ...wish })).code;
  expect(await join(shop.url(), shopper, sale)).toMatchObject({ status: 409, code: "IN_STOCK" });
  await buy(shop.url(), holder, sale);
  expect(await codeOf(holder, {})).toBe("QUOTA_EXCEEDED");
  expect(await codeOf(undefined, {})).toBe("LOGIN_REQUIRED");
  expect(await codeOf(shopper, { quantity: 0 })).toBe("BAD_REQUEST");
  expect(await codeOf(shopper, { itemId: 99 })).toBe("NOT_FOUND");
  expect(await codeOf(shopper, coming)).toBe("NOT_STARTED");
  expect(await codeOf(shopper, invited)).toBe("NOT_ELIGIBLE");
  expect((await leave(shop.url(), undefined, sale)).code).toBe("LOGIN_REQUIRED");
  expect(await saleDb().lineEntry.count({ where: { userId: { in: ids([shopper, holder]) } } })).toBe(0);
});

test.concurrent("blocks, rules and the limit hold again at the offer, and who asked for two gets the one", async () => {
  const sale = await soldOut({ stock: 2, limit: 2, sizes: ["S", "M"] });
  const [blocked, full, wantsTwo] = fresh(3);
  const uninvited = fresh(300);
  await queue([blocked, full], sale);
  const answers = await Promise.all(uninvited.map((shopper, turn) => join(shop.url(turn), shopper, sale)));
  expect(countCodes(answers)).toEqual({ OK: 300 });
  await queue([wantsTwo], { ...sale, quantity: 2 });

  await reviseAccount(blocked.id, (tx) =>
    tx.user.update({ where: { id: blocked.id }, data: { blocked: true } }),
  );
  await buy(shop.url(), full, { ...sale, itemId: sale.itemIds[1], quantity: 2 });
  const rules = [
    { kind: "allowList", value: [blocked, full, wantsTwo].map(({ email }) => email).join("\n") },
  ];
  edited(await updateSale(sale.id, (current) => ({ ...current, rules }), "test"));
  await cancel(sale.orderIds.slice(0, 1));

  const order = await until(async () => (await me(shop.url(), wantsTwo, sale.id)).orders[0]);
  expect(order).toMatchObject({ quantity: 1, status: "unpaid" });
  expect(await saleDb().lineEntry.count({ where: { saleId: sale.id, status: "skipped" } })).toBe(302);
});

test.concurrent("a pause and the end stop offers, and a later end opens the line again with its places", async () => {
  const sale = await soldOut({ stock: 1 });
  const [first, second, late] = fresh(3);
  const { ticket } = await join(shop.url(), first, sale);
  await queue([second], sale);

  await seenBy(shop, edited(await setSaleEnabled(sale.id, false, "test")));
  await cancel(sale.orderIds);
  expect((await join(shop.url(), late, sale)).code).toBe("PAUSED");
  await sleep(800);
  await seenBy(shop, edited(await endSale(sale.id, "test")));
  await seenBy(shop, edited(await setSaleEnabled(sale.id, true, "test")));
  expect((await join(shop.url(), late, sale)).code).toBe("ENDED");
  expect(await join(shop.url(), first, sale)).toMatchObject({ status: 200, ticket });
  expect((await me(shop.url(), first, sale.id)).line).toEqual([]);
  expect(await holders(sale.id)).toEqual([]);

  edited(await updateSale(sale.id, (current) => ({ ...current, endTime: Date.now() + 60_000 }), "test"));
  await heldBy(sale.id, [first]);
});

test.concurrent("a unit is on sale again when the last who waited for it leaves", async () => {
  const sale = await soldOut({ stock: 1 });
  const [waiter, buyer] = fresh(2);
  await queue([waiter], sale);
  edited(await setSaleEnabled(sale.id, false, "test"));
  await cancel(sale.orderIds);
  expect(await leave(shop.url(), waiter, sale)).toMatchObject({ status: 200, left: true });
  await seenBy(shop, edited(await setSaleEnabled(sale.id, true, "test")));
  await until(async () => (await buy(shop.url(1), buyer, sale)).code === "OK" || (await sleep(200)));
});

test.concurrent("with an unpaid offer and room under the limit, a shopper joins again; a mere retry does not", async () => {
  const sale = await soldOut({ stock: 2, limit: 2 });
  const [waiter] = fresh(1);
  const { ticket } = await join(shop.url(), waiter, { ...sale, knownOrderId: 0 });
  await cancel(sale.orderIds.slice(0, 1));
  const offer = await until(async () => (await me(shop.url(), waiter, sale.id)).orders[0]);
  expect(await join(shop.url(), waiter, { ...sale, knownOrderId: 0 })).toMatchObject({ status: 200, ticket });
  const again = { ...sale, knownOrderId: offer.id };
  expect((await join(shop.url(), waiter, again)).status).toBe(201);
  await cancel(sale.orderIds.slice(1));
  await heldBy(sale.id, [waiter, waiter]);
  expect((await join(shop.url(), waiter, again)).status).toBe(200);
});

test.concurrent("the line of a sale that is hidden gets no orders until it is shown again", async () => {
  const sale = await soldOut({ stock: 1 });
  const other = await soldOut({ stock: 1 });
  const [waiter] = fresh(1);
  await Promise.all([queue([waiter], sale), queue([waiter], other)]);
  // No edit hides a sale that somebody waits in, but release 0.1.0 did.
  const show = (storefront: boolean) =>
    saleDb().sale.update({ where: { id: sale.id }, data: { storefront, revision: { increment: 1 } } });
  await show(false);
  await cancel(sale.orderIds);
  await cancel(other.orderIds);
  await heldBy(other.id, [waiter]);
  expect(await holders(sale.id)).toEqual([]);
  await show(true);
  await heldBy(sale.id, [waiter]);
});

test.concurrent("an offer is sent by mail, with the way to pay it", async () => {
  const sale = await soldOut({ stock: 1 });
  const [waiter] = await mailable(1);
  await queue([waiter], sale);
  await cancel(sale.orderIds);
  const { subject, text, link } = await smtp.mailTo(waiter.email);
  const [offer] = await liveOrders(sale.id);
  expect(subject).toMatch(/^You got it/);
  expect(text).toContain("Desk lamp");
  expect(new URL(link).pathname).toBe(`/en/orders/${offer.id}`);
});

test.concurrent("a listing that somebody keeps locked holds up no other line", async () => {
  // Waiting out its lock for each size in turn would take longer than heldBy does.
  const sizes = Array.from({ length: 24 }, (_, size) => String(size));
  const stuck = await makeSale(shop, { stock: 0, sizes });
  const other = await soldOut({ stock: 1 });
  const [waiter, ...stuckWaiters] = fresh(1 + sizes.length);
  await Promise.all([
    queue([waiter], other),
    ...stuckWaiters.map((shopper, size) => queue([shopper], { ...stuck, itemId: stuck.itemIds[size] })),
  ]);
  await withConnection("sale", async (rival) => {
    await rival.query("BEGIN");
    await rival.query("SELECT 1 FROM listing WHERE id = ? FOR UPDATE", [stuck.listingId]);
    await saleDb().$transaction([
      saleDb().item.updateMany({ where: { saleId: stuck.id }, data: { stockListed: 1, stockCount: 1 } }),
      saleDb().stockAdjustment.updateMany({ where: { saleId: stuck.id }, data: { delta: 1 } }),
    ]);
    await Promise.all(
      shop.urls.map((url) => until(async () => (await live(url, stuck.id)).items[0].forLine)),
    );
    await cancel(other.orderIds);
    await heldBy(other.id, [waiter]);
  });
  await heldBy(stuck.id, stuckWaiters);
});

test("the audit sees a miscounted line and a turn taken early", async () => {
  const sale = await soldOut({ stock: 1 });
  await queue(fresh(2), sale);
  const where = { saleId: sale.id, place: 2 };
  await saleDb().lineEntry.updateMany({ where, data: { status: "skipped" } });
  expect((await audit()).findings.map(({ problem }) => problem)).toEqual([
    expect.stringContaining("2 are counted as waiting, and 1 wait"),
    expect.stringContaining("out of turn"),
  ]);
  await saleDb().lineEntry.updateMany({ where, data: { status: "waiting" } });
});
