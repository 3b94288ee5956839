import { expect, test } from "vitest";
import type { SaleListing } from "@/lib/sales/read/storefront";
import type { Stock } from "@/lib/sales/sale";
import { toOffers } from "./offers";

const NOW = 1000;
const STOCKS = {
  free: { stockCount: 5 },
  inDraw: { stockCount: 5, waitingCount: 9 },
  held: { heldCount: 5 },
  sold: {},
} satisfies Record<string, Partial<Stock>>;

/** Its sizes cost 10, 90, and so on. */
function listed(stocks: (keyof typeof STOCKS)[], startTime = 0): SaleListing {
  const items = stocks.map((stock, itemId) => ({
    ...{ itemId, priceMinor: 10 + 80 * itemId, stockListed: 5, stockCount: 0, heldCount: 0, waitingCount: 0 },
    ...STOCKS[stock],
  }));
  return { sale: { status: "published", startTime, endTime: 2 * NOW }, listing: { items } } as SaleListing;
}

test.each<[(keyof typeof STOCKS)[], string, number[]]>([
  [["free", "free"], "available", [10, 90]],
  [["sold", "free"], "available", [90]],
  [["held", "free"], "available", [90]],
  [["inDraw", "free"], "available", [10, 90]],
  [["sold", "held"], "allHeld", [90]],
  [["sold", "sold"], "soldOut", [10, 90]],
])("sizes that are %j are shown as %s, at the prices %j", (stocks, supply, prices) => {
  expect(toOffers([listed(stocks)], NOW)).toMatchObject([
    { supply, items: prices.map((priceMinor) => ({ priceMinor })) },
  ]);
});

test("a coming sale goes before one that is sold out", () => {
  const offers = toOffers([listed(["sold"]), listed(["free"], NOW + 1)], NOW);
  expect(offers.map(({ phase }) => phase)).toEqual(["coming", "live"]);
});
