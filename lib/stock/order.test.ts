import { expect, test } from "vitest";
import type { OrderStatus } from "@/lib/base/wire";
import { API_SCOPE, canUndergo, isLive, type OrderEvent, TRANSITIONS, transitionOf } from "./order";

const EVENTS = Object.keys(TRANSITIONS) as OrderEvent[];
const eventsFor = (status: OrderStatus, userId = 1) =>
  EVENTS.filter((event) => canUndergo({ status, userId }, event));

test("a hold ends in payment or release, and a released order stays released", () => {
  expect(eventsFor("unpaid")).toEqual(["pay", "cancel", "expire"]);
  for (const status of ["cancelled", "expired", "refunded"] as const) expect(eventsFor(status)).toEqual([]);
});

test("a shopper's paid order ends only by a refund, and a deduction only by its caller", () => {
  expect(eventsFor("paid")).toEqual(["ship", "refundAndRestock", "refundAndWriteOff"]);
  expect(eventsFor("paid", API_SCOPE)).toEqual(["cancelDeduction"]);
});

test.for(EVENTS)("%s accounts for the units exactly if the order stops holding them", (event) => {
  const { from, to, units } = transitionOf(event);
  expect(from.every(isLive)).toBe(true);
  expect(units !== undefined).toBe(!isLive(to));
});
