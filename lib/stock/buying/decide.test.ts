import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { API_SCOPE, MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { holdings, lockedListing, NOW } from "@/tests/support/locked-listing";
import { decide } from "./decide";

let keys = 0;

function request({ userId = 1, apiBuyer = null, rulesRevision = 1, ...attempt } = {}) {
  return {
    attempt: { saleId: 1, itemId: 1, quantity: 1, key: `k${keys++}`, deadline: NOW + 1, ...attempt },
    buyer: { userId, apiBuyer },
    rulesRevision,
  };
}

function run(wishes, listing = lockedListing(), held = holdings()) {
  const { decisions, made } = decide(
    wishes.map(request),
    listing,
    { reservations: new Map(), holdings: held },
    NOW,
  );
  return { decisions, made, codes: decisions.map(({ code }) => code) };
}

test("a shopper gets a hold at the price of now, and the stock API a paid deduction", () => {
  const { made } = run([{}, { userId: API_SCOPE, apiBuyer: "1" }]);
  expect(made).toMatchObject([
    { summary: { status: "unpaid", payBy: NOW + 900_000 }, unitPriceMinor: 1999 },
    { summary: { status: "paid", payBy: null }, unitPriceMinor: 1999 },
  ]);
});

test("who comes first gets the units, and a wish too large does not block a smaller one", () => {
  const wishes = [2, 2, 1, 1].map((quantity, index) => ({ userId: index + 1, quantity }));
  expect(run(wishes, lockedListing({ stock: [3], limit: 2 })).codes).toEqual([
    "OK",
    "NOT_ENOUGH_STOCK",
    "OK",
    "SOLD_OUT",
  ]);
});

describe("the limit", () => {
  test("of 3 refuses 2 then 2, and allows 2 then 1", () => {
    const wishes = [2, 2, 1, 1].map((quantity) => ({ quantity }));
    expect(run(wishes, lockedListing({ limit: 3 })).codes).toEqual([
      "OK",
      "QUOTA_EXCEEDED",
      "OK",
      "QUOTA_EXCEEDED",
    ]);
  });

  test("counts all sizes, and what the buyer held before", () => {
    const wishes = [{ itemId: 1 }, { itemId: 2 }];
    const { codes } = run(wishes, lockedListing({ stock: [5, 5], limit: 2 }), holdings({ 1: [1] }));
    expect(codes).toEqual(["OK", "QUOTA_EXCEEDED"]);
  });

  test("keeps the stock API's buyer 1 apart from shopper 1", () => {
    const trader = { userId: API_SCOPE, apiBuyer: "1" };
    expect(run([{}, trader, trader]).codes).toEqual(["OK", "OK", "QUOTA_EXCEEDED"]);
  });
});

test.each([
  ["NOT_STARTED", {}, { startTime: NOW + 1 }],
  ["OK", {}, { startTime: NOW }],
  ["ENDED", {}, { endTime: NOW }],
  ["PAUSED", {}, { status: "paused" }],
  ["NOT_FOUND", {}, { status: "draft" }],
  ["NOT_FOUND", {}, { storefront: false }],
  ["OK", { userId: API_SCOPE }, { storefront: false }],
  ["NOT_STARTED", { userId: API_SCOPE, orderTime: NOW - 1001 }, {}],
  ["DRAW_ONLY", {}, { mode: "draw" }],
  ["DRAW_ONLY", {}, { mode: "fairStart", drawTime: NOW + 1 }],
  ["SOLD_OUT", {}, { mode: "fairStart", drawTime: NOW, waiting: 1 }],
  ["SOLD_OUT", {}, { waiting: 1 }],
  ["PRICE_CHANGED", { totalMinor: 1999 }, {}],
  ["OK", { totalMinor: 2499 }, {}],
  ["BUSY", { deadline: NOW }, {}],
  ["STALE", { rulesRevision: 0 }, {}],
  ["STALE", { itemId: 2 }, {}],
])("%s for %j in a sale with %j", (code, wish, terms) => {
  const listing = lockedListing(terms);
  const { codes, made } = run([wish], listing);
  const taken = code === "OK" ? 1 : 0;
  expect([codes, made.length, listing.items.get(1).stockCount]).toEqual([[code], taken, 5 - taken]);
});

test("a shopper who let too many holds go gets no more", () => {
  const held = holdings({ 1: [0, MAX_RELEASED_HOLDS], 2: [0, MAX_RELEASED_HOLDS - 1] });
  expect(run([{ userId: 1 }, { userId: 2 }], lockedListing(), held).codes).toEqual(["TOO_MANY_HOLDS", "OK"]);
});

test("a key gets its reservation again, only for the same wish and the same shopper", () => {
  const wishes = [{}, {}, { quantity: 2 }, { userId: 2 }].map((wish) => ({ ...wish, key: "same" }));
  const { decisions, made } = run(wishes);
  expect(decisions).toMatchObject([
    { repeat: false },
    { repeat: true },
    { code: "KEY_REUSED" },
    { repeat: false },
  ]);
  expect(decisions[1].reservation).toBe(made[0].summary);
});

test("no batch takes more than the stock, gives a buyer more than the limit, or uses a key twice", () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const wish = fc.record({ userId: upTo(5), itemId: upTo(2), quantity: upTo(3), key: upTo(6).map(String) });
  const units = (made) => made.reduce((sum, { summary }) => sum + summary.quantity, 0);
  fc.assert(
    fc.property(fc.array(wish, { maxLength: 40 }), upTo(9), upTo(4), (wishes, count, limit) => {
      const listing = lockedListing({ stock: [count, count], limit });
      const { made } = run(wishes, listing);
      for (const [itemId, { stockCount }] of listing.items) {
        expect(stockCount).toBeGreaterThanOrEqual(0);
        expect(stockCount + units(made.filter(({ summary }) => summary.itemId === itemId))).toBe(count);
      }
      for (const { userId } of wishes)
        expect(units(made.filter(({ buyer }) => buyer.userId === userId))).toBeLessThanOrEqual(limit);
      expect(new Set(made.map(({ buyer, key }) => `${buyer.userId} ${key}`)).size).toBe(made.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});
