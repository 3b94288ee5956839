import fc from "fast-check";
import { expect, test } from "vitest";
import { addWallDays, parseWallTime, toWallTime } from "./zoned-time";

test.each([
  ["Asia/Shanghai", "2027-06-18T20:00", "2027-06-18T12:00:00Z"],
  ["Asia/Kathmandu", "2027-06-18 00:00:30", "2027-06-17T18:15:30Z"],
  ["America/St_Johns", "2027-01-01T00:00", "2027-01-01T03:30:00Z"],
  ["Pacific/Kiritimati", "２０２７-01-01T00:00:00.250", "2026-12-31T10:00:00.250Z"],
  ["America/New_York", "2027-03-14T01:59", "2027-03-14T06:59:00Z"],
  ["America/New_York", "2027-03-14T03:00", "2027-03-14T07:00:00Z"],
  ["America/New_York", "2027-11-07T02:00", "2027-11-07T07:00:00Z"],
  ["Australia/Lord_Howe", "2027-10-03T02:30", "2027-10-02T15:30:00Z"],
  ["Australia/Lord_Howe", "2027-04-04T01:29", "2027-04-03T14:29:00Z"],
])("in %s, %s is %s", (zone, typed, instant) => {
  expect(parseWallTime(typed, zone)).toEqual({ value: Date.parse(instant) });
});

test.each([
  ["America/New_York", "2027-03-14T02:00", "time-skipped"],
  ["America/New_York", "2027-11-07T01:00", "time-repeated"],
  ["Europe/Berlin", "2027-03-28T02:30", "time-skipped"],
  ["Europe/Berlin", "2027-10-31T02:59", "time-repeated"],
  ["America/Santiago", "2027-09-05T00:00", "time-skipped"],
  ["Australia/Lord_Howe", "2027-10-03T02:15", "time-skipped"],
  ["Australia/Lord_Howe", "2027-04-04T01:45", "time-repeated"],
  ["Pacific/Apia", "2011-12-30T12:00", "time-skipped"],
  ["UTC", "2027-02-30T10:00", "not-a-time"],
  ["UTC", "2027-02-01T24:00", "not-a-time"],
  ["UTC", "0027-02-01T10:00", "not-a-time"],
  ["UTC", "01/02/2027 10:00", "not-a-time"],
  ["UTC", "2027-02-01T10:00Z", "not-a-time"],
  ["UTC", "", "not-a-time"],
])("in %s, %j is refused as %s", (zone, typed, refused) => {
  expect(parseWallTime(typed, zone)).toEqual({ refused });
});

test("a shown time reads back as its instant, unless the clocks show it twice", () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const seconds = fc.integer({ min: 1_700_000_000, max: 2_000_000_000 });
  fc.assert(
    fc.property(zones, seconds, (zone, second) => {
      const read = parseWallTime(toWallTime(second * 1000, zone), zone);
      expect([{ value: second * 1000 }, { refused: "time-repeated" }]).toContainEqual(read);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test("days are added on the calendar", () => {
  expect(addWallDays("2027-02-28T20:00", 1)).toBe("2027-03-01T20:00");
  expect(addWallDays("", 1)).toBe("");
});
