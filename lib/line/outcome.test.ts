import { expect, test } from "vitest";
import { entryOutcome } from "./outcome";
import { winningPlaces } from "./winning-places";

const offer = (state) => ({ status: "offered", offer: { orderId: 1, state } });

test.each([
  ["entered", {}, { beforeDraw: true }],
  ["entered", {}, { beforeDraw: true, phase: "paused" }],
  ["drawing", {}, {}],
  ["drawing", { inDraw: false }, {}],
  ["drawing", { drawResult: "won", position: 1 }, {}],
  ["calledOff", {}, { phase: "ended", calledOff: true, beforeDraw: true }],
  ["calledOff", {}, { phase: "ended", calledOff: true }],
  ["wonPaused", { drawResult: "won", position: 1 }, { phase: "paused" }],
  ["wonTooLate", { drawResult: "won" }, { phase: "ended" }],
  ["reserve", { drawResult: "reserve", position: 2 }, {}],
  ["reserve", { drawResult: "reserve", position: 2 }, { phase: "paused" }],
  ["notDrawn", { drawResult: "reserve" }, { phase: "ended" }],
  ["notDrawn", { drawResult: "notDrawn", position: 50 }, {}],
  ["waiting", { inDraw: false, position: 3 }, {}],
  ["closed", { inDraw: false }, { phase: "ended" }],
  ["won", { ...offer("unpaid"), drawResult: "reserve" }, { phase: "ended" }],
  ["bought", offer("paid"), {}],
  ["lapsed", offer("expired"), {}],
  ["cancelled", offer("cancelled"), {}],
  ["cancelled", offer("refunded"), {}],
  ["skipped", { status: "skipped", drawResult: "won" }, {}],
  ["left", { status: "left" }, {}],
  ["removed", { status: "removed", inDraw: false }, { phase: "ended", calledOff: true }],
])("%s for %j in a sale with %j", (outcome, entry, sale) => {
  expect(
    entryOutcome(
      { status: "waiting", inDraw: true, position: null, ...entry },
      { phase: "live", beforeDraw: false, calledOff: false, ...sale },
    ),
  ).toBe(outcome);
});

test.each([
  [[1, 1, 1, 1], 2, 2, 2],
  [[2, 2, 1], 3, 2, 1],
  [[1, 1], 5, 2, 0],
  [[1, 1], 0, 0, 2],
  [Array(50).fill(1), 1, 1, 10],
  [Array(50).fill(1), 20, 20, 20],
])("tickets for %j and %i units: %i win, and %i are in reserve", (quantities, units, winners, reserves) => {
  expect(winningPlaces(quantities, units)).toEqual({ winners, reserves });
});
