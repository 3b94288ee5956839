import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { createApiKey } from "@/lib/accounts/api-keys";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { countWaiting, setStatus } from "@/lib/line/entry-store";
import { audit } from "@/lib/ops/audit/audit";
import { saleDb } from "@/lib/platform/mysql/db";
import { readDrawStage } from "@/lib/sales/draw-store";
import { setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { readTraffic } from "@/lib/sales/traffic";
import { write } from "@/lib/stock/buying/writer";
import { withListingLock } from "@/lib/stock/locks";
import { drawAt, drawn, join, leave, verifies } from "./support/line";
import { edited, liveOrders, makeSale, saleTerms, seenBy, until } from "./support/sales";
import { type Shop, startShop } from "./support/shop";
import { buy, homeOf, makeShoppers, me, post, type TestShopper } from "./support/shoppers";
import { stockApi } from "./support/stock-api";

let shop: Shop;

beforeAll(async () => {
  shop = await startShop({ env: { BUYER_RATE_LIMIT: "100", ADDRESS_RATE_LIMIT: "10000" } });
});
afterAll(() => shop.stop());
afterEach(async () => {
  vi.useRealTimers();
  expect((await audit()).findings).toEqual([]);
});

/** Its seconds last until the test closes them. */
const makeFairStart = (options: Parameters<typeof makeSale>[1] = {}) =>
  makeSale(shop, { mode: "fairStart", drawTime: Date.now() + 500_000, ...options });

const close = async (saleId: number) => seenBy(shop, await drawAt(saleId, Date.now()));
const placeOf = async (shopper: TestShopper, saleId: number) =>
  (await me(shop.url(), shopper, saleId)).line[0];
const holders = async (saleId: number) => (await liveOrders(saleId)).map(({ userId }) => userId);

test("the units go out in the drawn order, and only those who lost are told so", async () => {
  const sale = await makeFairStart({ stock: 3 });
  const [latecomer, ...entrants] = await makeShoppers(13);
  expect((await buy(shop.url(), latecomer, sale)).code).toBe("DRAW_ONLY");
  const entries = await Promise.all(entrants.map((shopper, turn) => join(shop.url(turn), shopper, sale)));
  const owners = new Map(entries.map(({ ticket }, index) => [ticket, entrants[index]]));

  await close(sale.id);
  expect((await buy(shop.url(), latecomer, sale)).code).toBe("SOLD_OUT");
  const results = await Promise.all(
    entrants.map((shopper) =>
      until(async () => {
        const { status, notDrawn } = await placeOf(shopper, sale.id);
        return (notDrawn && "lost") || (status === "offered" && "won");
      }),
    ),
  );
  const draw = await drawn(shop.url(), sale.id);
  expect(verifies(draw)).toBe(true);
  const line = draw.items[0].tickets.map((ticket) => owners.get(ticket));
  const winners = line.slice(0, 3);
  expect(await holders(sale.id)).toEqual(winners.map(({ id }) => id));
  expect(results).toEqual(entrants.map((shopper) => (winners.includes(shopper) ? "won" : "lost")));

  await until(async () => (await placeOf(line[3], sale.id)).position === 1);
  expect(await leave(shop.url(), line[3], sale)).toMatchObject({ left: true });
  expect(await placeOf(line[4], sale.id)).toMatchObject({ position: 1, notDrawn: true });
});

test("what the entrants leave sells outright, to a winner within the limit and through the stock API", async () => {
  const sale = await makeFairStart({ stock: 5, limit: 2 });
  const [winner, latecomer] = await makeShoppers(2);
  const api = stockApi(shop.urls, await createApiKey("till", "test"));
  const reduce = (fields = {}) => api.reduce(sale.id, { itemId: sale.itemId, ...fields });
  const inTheWindow = Date.now();
  expect(await reduce()).toBe("ACTIVITY_OFFLINE");
  await join(shop.url(), winner, sale);

  await close(sale.id);
  await until(async () => (await holders(sale.id)).length === 1);
  expect((await join(shop.url(), latecomer, sale)).code).toBe("IN_STOCK");
  await until(async () => (await reduce()) === "OK");
  expect(await reduce({ orderTime: inTheWindow })).toBe("ACTIVITY_OFFLINE");
  const retry = { ...sale, retry: true };
  expect((await buy(shop.url(), latecomer, retry)).code).toBe("OK");
  expect((await buy(shop.url(), winner, retry)).code).toBe("OK");
  expect((await buy(shop.url(), winner, retry)).code).toBe("QUOTA_EXCEEDED");
});

test("after a pause that covers the draw, the entrants still come first", async () => {
  const sale = await makeFairStart({ stock: 1 });
  const [entrant, latecomer] = await makeShoppers(2);
  await join(shop.url(), entrant, sale);
  edited(await setSaleEnabled(sale.id, false, "test"));
  await close(sale.id);
  await drawn(shop.url(), sale.id);
  expect((await placeOf(entrant, sale.id)).notDrawn).toBeUndefined();

  await seenBy(shop, edited(await setSaleEnabled(sale.id, true, "test")));
  expect((await buy(shop.url(), latecomer, sale)).code).toBe("SOLD_OUT");
  await until(async () => (await holders(sale.id)).length > 0);
  expect(await holders(sale.id)).toEqual([entrant.id]);
});

test("a process whose clock is ahead sells nothing past an entrant, and its first sale closes the draw", async () => {
  const sale = await makeFairStart({ stock: 1, sizes: ["S", "M"] });
  const [entrant, buyer, latecomer] = await makeShoppers(3);
  await join(shop.url(), entrant, sale);
  const buyAhead = async (itemId: number) => {
    const attempt = { saleId: sale.id, itemId, quantity: 1, key: randomUUID(), mayBeRetry: false };
    const decision = await write(sale.listingId, {
      attempt: { ...attempt, deadline: Date.now() + 10_000 },
      buyer: { userId: buyer.id, apiBuyer: null, blocked: false, facts: {} },
      ...{ reserved: false, rulesRevision: sale.rulesRevision },
    });
    return [decision.code, await readDrawStage(sale.id)];
  };
  vi.useFakeTimers({ toFake: ["Date"], now: sale.drawTime + 1 });
  expect(await buyAhead(sale.itemIds[0])).toEqual(["SOLD_OUT", "open"]);
  expect(await buyAhead(sale.itemIds[1])).toEqual(["OK", "frozen"]);
  vi.useRealTimers();

  await join(shop.url(), latecomer, sale);
  expect(await placeOf(latecomer, sale.id)).toMatchObject({ inDraw: false });
  await close(sale.id);
  await until(async () => (await holders(sale.id)).length === 2);
  expect(await holders(sale.id)).toEqual([buyer.id, entrant.id]);
});

test("a removed entry has no ticket, is counted in public, and its owner enters no line of the sale again", async () => {
  const listings = [...saleTerms({ stock: 1 }).listings, ...saleTerms().listings];
  const sale = await makeFairStart({ listings });
  const [removed, ...others] = await makeShoppers(3);
  await join(shop.url(), removed, sale);
  const entries = await Promise.all(others.map((shopper) => join(shop.url(), shopper, sale)));
  const { id } = await saleDb().lineEntry.findFirstOrThrow({ where: { userId: removed.id } });
  await withListingLock(sale.listingId, async (tx) => {
    await setStatus(tx, [id], "removed");
    await countWaiting(tx, sale.id, sale.itemId, -1);
    await tx.draw.updateMany({ where: { saleId: sale.id }, data: { removedCount: 1 } });
  });
  for (const itemId of sale.itemIds)
    expect(await join(shop.url(), removed, { ...sale, itemId })).toMatchObject({
      status: 409,
      code: "ENTRY_REMOVED",
    });

  await close(sale.id);
  const draw = await drawn(shop.url(), sale.id);
  expect([verifies(draw), draw.removedCount]).toEqual([true, 1]);
  expect(draw.items[0].tickets.toSorted()).toEqual(entries.map(({ ticket }) => ticket).toSorted());
  expect(await placeOf(removed, sale.id)).toMatchObject({ status: "removed", position: null, inDraw: false });
});

test("an address can be given and corrected for entering, and the live view counts the refusals", async () => {
  const sale = await makeFairStart({ perHousehold: true });
  const [first, second] = await makeShoppers(2);
  await reviseAccount(second.id, (tx) => tx.address.deleteMany({ where: { userId: second.id } }));
  const route = `${shop.url()}/api/account/address`;
  const save = (address: object) => post(route, second, { address });
  await join(shop.url(), first, sale);
  expect((await join(shop.url(1), second, sale)).code).toBe("ADDRESS_REQUIRED");
  expect(await save({ ...homeOf(first), city: " " })).toMatchObject({
    status: 400,
    problems: { city: { code: "required" } },
  });
  expect((await save(homeOf(first))).code).toBe("OK");
  expect(await join(shop.url(1), second, sale)).toEqual({ status: 409, code: "HOUSEHOLD_LIMIT" });
  await save(homeOf(second));
  const stored = await fetch(route, { headers: { cookie: second.cookie } });
  expect(await stored.json()).toMatchObject({ address: homeOf(second) });
  expect((await join(shop.url(1), second, sale)).status).toBe(201);

  await until(async () => {
    const counts = Object.assign({}, ...(await readTraffic(sale.id)).map((second) => second.counts));
    return counts.ADDRESS_REQUIRED === 1 && counts.HOUSEHOLD_LIMIT === 1;
  });
});
