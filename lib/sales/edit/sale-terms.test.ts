import { expect, test } from "vitest";
import { copiedDrawTime, termsProblem } from "./sale-terms";

const item = { itemId: 1, variantId: null, priceMinor: 100, stockListed: 5, stockCount: 5, hasBuyers: true };
const calledOff = {
  name: "Sneakers",
  status: "published",
  mode: "draw",
  startTime: 1000,
  endTime: 2000,
  drawTime: 5000,
  listings: [{ id: 1, goodsId: null, limitPerBuyer: 1, items: [item] }],
};

test("a draw that was ended early can be edited, but not moved to other times that miss it", () => {
  const problemOf = (change) => termsProblem(calledOff, { ...calledOff, ...change })?.code;
  expect(problemOf({ name: "Sneakers, called off" })).toBeUndefined();
  expect(problemOf({ endTime: 6000 })).toBeUndefined();
  for (const change of [{ endTime: 5000 }, { startTime: 0 }, { drawTime: 6000 }, { drawTime: null }])
    expect(problemOf(change)).toBe("DRAW_TIME_OUTSIDE");
});

test("a race cannot become a draw without a time", () => {
  const race = { ...calledOff, mode: "race", drawTime: null };
  expect(termsProblem(race, { ...race, mode: "draw" })).toEqual({ code: "DRAW_TIME_OUTSIDE" });
});

test("a copy keeps the wait before the draw, and only a called-off one is moved to fit", () => {
  const [long, short] = [20_000, 12_000].map((endTime) => ({ startTime: 10_000, endTime }));
  expect(copiedDrawTime(calledOff, long)).toBe(14_000);
  expect(copiedDrawTime(calledOff, short)).toBe(11_000);
  expect(copiedDrawTime({ ...calledOff, endTime: 9000 }, short)).toBe(14_000);
  expect(copiedDrawTime({ ...calledOff, drawTime: null }, long)).toBeNull();
});
