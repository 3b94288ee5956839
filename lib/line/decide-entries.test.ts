import { expect, test } from "vitest";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import { holdings, lockedListing, NOW } from "@/tests/support/locked-listing";
import { decideEntries } from "./decide-entries";

function run(wishes, terms = {}, { earlier = [], held = holdings(), removed = [] } = {}) {
  const listing = lockedListing({ stock: [0, 0], ...terms });
  const batch = wishes.map(({ userId = 1, deadline = NOW + 1, rulesRevision = 1, ...wish }) => ({
    ...{ userId, deadline, rulesRevision },
    wish: { saleId: 1, itemId: 1, quantity: 1, ...wish },
  }));
  const entries = new Map([
    [
      1,
      earlier.map((entry) => ({
        userId: 1,
        itemId: 1,
        ticket: "old",
        quantity: 1,
        reservationId: 7,
        ...entry,
      })),
    ],
  ]);
  return {
    listing,
    ...decideEntries(batch, { listing, entries, holdings: held, removedUsers: new Set(removed) }, NOW),
  };
}

test("entries keep the order of arrival, have a ticket each, and are counted as waiting", () => {
  const { added, listing } = run([3, 1, 2].map((userId) => ({ userId })));
  expect(added.map(({ userId }) => userId)).toEqual([3, 1, 2]);
  expect(new Set(added.map(({ ticket }) => ticket.match(/^[0-9a-f]{20}$/)[0])).size).toBe(3);
  expect(listing.items.get(1).waitingCount).toBe(3);
});

test.each([
  ["race", [false, true, false]],
  ["draw", [false, true, true]],
  ["fairStart", [false, true, true]],
])("in a %s, a second click and another size are repeats: %j", (mode, repeats) => {
  const { decisions } = run([{ itemId: 1 }, { itemId: 1 }, { itemId: 2 }], { mode });
  expect(decisions.map(({ repeat }) => repeat)).toEqual(repeats);
  expect(decisions[1].ticket).toBe(decisions[0].ticket);
});

test.each([
  ["race", "waiting", null, true],
  ["race", "left", null, false],
  ["race", "offered", "unpaid", true],
  ["race", "offered", "expired", false],
  ["race", "offered", "paid", false],
  ["fairStart", "offered", "paid", false],
  ["draw", "offered", "paid", true],
  ["draw", "offered", "cancelled", false],
])(
  "in a %s, an entry that is %s with a reservation that is %s stands: %s",
  (mode, status, reservationStatus, stands) => {
    const { decisions } = run([{}], { mode }, { earlier: [{ status, reservationStatus }] });
    expect(decisions).toMatchObject([{ code: "OK", repeat: stands }]);
    expect(decisions[0].ticket === "old").toBe(stands);
  },
);

test.each([
  ["race", 6, true],
  ["race", 7, false],
  ["draw", 7, false],
])(
  "in a %s, for a caller who knows reservation %i, unpaid offer 7 is a repeat: %s",
  (mode, knownOrderId, repeat) => {
    const earlier = [{ status: "offered", reservationStatus: "unpaid" }];
    const { decisions } = run([{ knownOrderId }, { knownOrderId }], { mode, limit: 2 }, { earlier });
    expect(decisions).toMatchObject([{ repeat }, { repeat: true }]);
  },
);

const OPEN = { mode: "draw", drawStage: "open", drawTime: NOW + 1 };
const DRAWN = { mode: "draw", drawStage: "drawn", drawTime: NOW };

test.each([
  [true, { itemId: 2 }, OPEN, null],
  [true, { quantity: 2 }, { ...OPEN, limit: 2 }, null],
  [true, { itemId: 2 }, DRAWN, "reserve"],
  [false, {}, OPEN, null],
  [false, { itemId: 2, replaces: "other" }, OPEN, null],
  [false, { itemId: 2, totalMinor: 1 }, OPEN, null],
  [false, { itemId: 2 }, { ...OPEN, drawTime: NOW }, null],
  [false, { itemId: 2 }, DRAWN, "won"],
])(
  "a ticket is replaced, once (%s), by %j in a sale with %j, its result being %s",
  (swaps, change, terms, drawResult) => {
    const wish = { replaces: "old", ...change };
    const earlier = [{ status: "waiting", inDraw: true, drawResult }];
    const { added, replaced } = run([wish, wish], terms, { earlier });
    expect([added.length, replaced.length]).toEqual(swaps ? [1, 1] : [0, 0]);
  },
);

test.each([
  ["IN_STOCK", {}, { stock: [1] }, {}],
  ["OK", {}, { stock: [1], waiting: 1 }, {}],
  ["OK", {}, { stock: [1], mode: "draw" }, {}],
  ["OK", {}, { stock: [1], mode: "fairStart", drawTime: NOW + 1 }, {}],
  ["IN_STOCK", {}, { stock: [1], mode: "fairStart", drawTime: NOW }, {}],
  ["ENTRY_REMOVED", {}, {}, { removed: [1] }],
  ["NOT_STARTED", {}, { startTime: NOW + 1 }, {}],
  ["ENDED", {}, { endTime: NOW }, {}],
  ["PAUSED", {}, { status: "paused" }, {}],
  ["NOT_FOUND", {}, { storefront: false }, {}],
  ["PRICE_CHANGED", { totalMinor: 1 }, {}, {}],
  ["QUOTA_EXCEEDED", { quantity: 2 }, {}, {}],
  ["QUOTA_EXCEEDED", {}, {}, { held: holdings({ 1: [1] }) }],
  ["TOO_MANY_HOLDS", {}, {}, { held: holdings({ 1: [0, MAX_RELEASED_HOLDS] }) }],
  ["LINE_FULL", {}, { waiting: 1_000_000 }, {}],
  ["LINE_FULL", {}, {}, { earlier: Array(50).fill({ status: "left", reservationStatus: null }) }],
  ["BUSY", { deadline: NOW }, {}, {}],
  ["STALE", { rulesRevision: 0 }, {}, {}],
])("%s for %j in a sale with %j", (code, wish, terms, before) => {
  const { decisions, added } = run([wish], terms, before);
  expect([decisions[0].code, added.length]).toEqual([code, code === "OK" ? 1 : 0]);
});
