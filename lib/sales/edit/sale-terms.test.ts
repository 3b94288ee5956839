import { expect, test } from "vitest";
import { copiedDrawTime, termsProblem } from "./sale-terms";

const NOW = 3000;
const item = { itemId: 1, variantId: null, priceMinor: 100, stockListed: 5, stockCount: 5, hasBuyers: true };
const calledOff = {
  name: "Sneakers",
  status: "published",
  storefront: true,
  postageMode: "flat",
  postageMinor: 500,
  mode: "draw",
  startTime: 1000,
  endTime: 2000,
  drawTime: 5000,
  listings: [{ id: 1, goodsId: null, limitPerBuyer: 1, items: [item] }],
};

const withItem = (sale, change) => ({
  ...sale,
  listings: [{ ...sale.listings[0], items: [{ ...item, ...change }] }],
});
const problemOf = (sale, change) => termsProblem(sale, { ...sale, ...change }, NOW)?.code;

test("a draw that was called off stays so once anybody has entered, and can be edited otherwise", () => {
  expect(problemOf(calledOff, { name: "Sneakers, called off" })).toBeUndefined();
  for (const change of [
    { endTime: 6000 },
    { startTime: 0 },
    { drawTime: 1500 },
    { mode: "race", drawTime: null },
  ])
    expect(problemOf(calledOff, change)).toBe("CALLED_OFF");
});

test("one that nobody entered can be moved, but not to times that miss it", () => {
  const unentered = withItem(calledOff, { hasBuyers: false });
  expect(problemOf(unentered, { endTime: 6000 })).toBeUndefined();
  for (const change of [{ endTime: 5000 }, { startTime: 0 }, { drawTime: 6000 }, { drawTime: null }])
    expect(problemOf(unentered, change)).toBe("DRAW_TIME_OUTSIDE");
});

test("a race cannot become a draw without a time", () => {
  expect(problemOf({ ...calledOff, mode: "race", drawTime: null }, { mode: "draw" })).toBe(
    "DRAW_TIME_OUTSIDE",
  );
});

const entered = withItem({ ...calledOff, endTime: 9000 }, { waitingCount: 1 });
const TABLE = { postageMode: "table", postageMinor: 0 };

test.each([
  [{}, { postageMinor: 501 }, "POSTAGE_FIXED"],
  [{}, TABLE, "POSTAGE_FIXED"],
  [TABLE, { postageMode: "flat", postageMinor: 1 }, "POSTAGE_FIXED"],
  [TABLE, { postageMode: "flat" }, undefined],
  [{}, { postageMinor: 499 }, undefined],
  [{}, { storefront: false }, "HIDDEN_WITH_LINE"],
  [{ mode: "race", drawTime: null, endTime: 2000 }, { storefront: false }, undefined],
  [{ mode: "race", drawTime: null, endTime: 2000, storefront: false }, { endTime: 9000 }, "HIDDEN_WITH_LINE"],
])("while somebody waits in %j, the change %j gives %s", (terms, change, code) => {
  const sale = { ...entered, ...terms };
  expect(problemOf(sale, change)).toBe(code);
  expect(problemOf(withItem(sale, { waitingCount: 0 }), change)).toBeUndefined();
});

test("a copy keeps the wait before the draw, or has it halfway through a slot that is too short", () => {
  const [long, short] = [20_000, 12_000].map((endTime) => ({ startTime: 10_000, endTime }));
  expect(copiedDrawTime(entered, long)).toBe(14_000);
  expect(copiedDrawTime(entered, short)).toBe(11_000);
  expect(copiedDrawTime({ ...entered, drawTime: null }, long)).toBeNull();
});
