import { expect, test } from "vitest";
import { newSaleForm } from "./sale-form";
import { withMode } from "./sale-form-mode";

const TWO_DAYS = 2 * 86_400;

test.each([
  ["America/New_York", "2027-06-01T16:20:30Z", "2027-06-01T12:20", "2027-06-02T12:20"],
  ["America/New_York", "2027-11-07T05:20:00Z", "2027-11-07T00:20", "2027-11-08T00:20"],
  ["America/New_York", "2027-11-07T06:20:00Z", "2027-11-07T00:20", "2027-11-08T01:20"],
  ["America/New_York", "2027-11-06T05:20:00Z", "2027-11-06T01:20", "2027-11-07T00:20"],
  ["Antarctica/Troll", "2027-10-31T02:20:00Z", "2027-10-31T00:20", "2027-11-01T02:20"],
])("in %s at %s, a new sale's times are none that come twice", (timeZone, now, start, end) => {
  expect(newSaleForm({ currency: "USD", timeZone }, Date.parse(now), 900)).toMatchObject({ start, end });
});

test.each([
  [900, { payWindow: "12", payWindowUnit: "hours" }],
  [TWO_DAYS, { payWindow: "2", payWindowUnit: "days" }],
])("where a race gets %d s to pay, a draw gets %j, unless the admin chose", (proposed, inDraw) => {
  const race = newSaleForm({ currency: "USD", timeZone: "UTC" }, 0, proposed);
  const draw = { ...race, ...withMode(race, "draw", proposed) };
  expect(draw).toMatchObject(inDraw);
  expect({ ...draw, ...withMode(draw, "race", proposed) }).toEqual(race);
  expect(withMode({ ...race, payWindow: "7" }, "draw", proposed)).toEqual({ mode: "draw" });
});
