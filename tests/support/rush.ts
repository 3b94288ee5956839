import { expect } from "vitest";
import { liveOrders, unitsTaken } from "./sales";
import { type Answer, buy, type TestShopper } from "./shoppers";

/** Everybody clicks at once, spread over the instances. */
export function rush(
  urls: string[],
  shoppers: TestShopper[],
  { saleId, itemId }: { saleId: number; itemId: number },
) {
  return Promise.all(
    shoppers.map((shopper, turn) => buy(urls[turn % urls.length] as string, shopper, { saleId, itemId })),
  );
}

/** Exactly the stock was sold, and the shoppers told OK are exactly the orders' buyers. */
export async function expectFairRush(
  saleId: number,
  stock: number,
  shoppers: TestShopper[],
  answers: Answer[],
) {
  expect(await unitsTaken(saleId), "units in orders").toBe(stock);
  const told = answers.flatMap(({ code, order }, turn) =>
    code === "OK" ? [`${shoppers[turn]?.id} ${order?.id}`] : [],
  );
  const stored = (await liveOrders(saleId)).map((order) => `${order.userId} ${order.id}`);
  expect(told.sort()).toEqual(stored.sort());
}
