import { expect, test } from "vitest";
import { includedTax, quote } from "./pricing";

const shop = {
  postageZones: [
    { countries: [], priceMinor: 2500, freeFromMinor: null },
    { countries: ["DE", "AT"], priceMinor: 490, freeFromMinor: 5000 },
    { countries: ["BR"], priceMinor: null, freeFromMinor: 0 },
  ],
  pickupPlace: "The shop",
  taxRate: 190_000,
  countryTaxRates: { AT: 200_000, AU: 0 },
};
const TABLE = { postageMode: "table", postageMinor: 700 };
const FLAT = { postageMode: "flat", postageMinor: 700 };
const worth = (unitPriceMinor) => [{ unitPriceMinor, quantity: 1 }];

test.each([
  [TABLE, { country: "DE" }, 4999, 490, 190_000],
  [TABLE, { country: "DE" }, 5000, 0, 190_000],
  [TABLE, { country: "AT" }, 4999, 490, 200_000],
  [TABLE, { country: "AU" }, 9000, 2500, 0],
  [TABLE, "pickup", 100, 0, 190_000],
  [FLAT, { country: "BR" }, 9000, 700, 190_000],
  [FLAT, "pickup", 100, 0, 190_000],
])("%j to %j: goods for %i cost %i in postage, at a rate of %i", (sale, to, goods, postageMinor, taxRate) => {
  expect(quote(worth(goods), sale, shop, to)).toMatchObject({
    postageMinor,
    taxRate,
    totalMinor: goods + postageMinor,
  });
});

test("nothing is shipped to a group without a price, nor to a country in no group", () => {
  expect(quote(worth(100), TABLE, shop, { country: "BR" })).toBeUndefined();
  const named = { ...shop, postageZones: shop.postageZones.slice(1) };
  expect(quote(worth(100), TABLE, named, { country: "AU" })).toBeUndefined();
});

test.each([
  [{ priceMinor: 300, freeFromMinor: null }, 300],
  [{ priceMinor: 900, freeFromMinor: null }, 490],
  [{ priceMinor: 900, freeFromMinor: 100 }, 0],
  [{ priceMinor: null, freeFromMinor: null }, 490],
])("who entered under %j pays %i in postage", (zone, postageMinor) => {
  const sale = { ...TABLE, entryTables: [[{ countries: [], ...zone }]] };
  expect(quote(worth(100), sale, shop, { country: "DE" })).toMatchObject({ postageMinor });
});

test("several lines pay one postage, and reach the free amount together", () => {
  const lines = [{ unitPriceMinor: 1500, quantity: 2 }, ...worth(2000)];
  expect(quote(lines, FLAT, shop, { country: "DE" })).toMatchObject({ totalMinor: 5700, taxMinor: 910 });
  expect(quote(lines, TABLE, shop, { country: "DE" })).toMatchObject({ totalMinor: 5000, taxMinor: 798 });
});

test.each([
  [11_900, 190_000, 1900],
  [999, 0, 0],
  [3, 200_000, 1],
  [2, 200_000, 0],
  [10_770, 77_000, 770],
  [Number.MAX_SAFE_INTEGER - 1, 1_000_000, (Number.MAX_SAFE_INTEGER - 1) / 2],
])("%i at a rate of %i includes %i", (amount, rate, tax) => expect(includedTax(amount, rate)).toBe(tax));
