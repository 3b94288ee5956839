import { expect } from "vitest";
import type { OrderAnswer } from "@/components/payments/answers";
import { paymentsOf } from "@/lib/payments/read-payments";
import { saleDb } from "@/lib/platform/mysql/db";
import { callAction } from "./actions";
import { until } from "./sales";
import type { Shop } from "./shop";
import { buy, makeShoppers, type TestShopper } from "./shoppers";

export type Won = { id: number; shopper: TestShopper };

type Wish = { saleId: number; itemId: number; quantity?: number };

/** An unpaid order for each of so many new shoppers. */
export async function winMany(shop: Shop, wish: Wish, count: number): Promise<Won[]> {
  const shoppers = await makeShoppers(count);
  return Promise.all(
    shoppers.map(async (shopper, turn) => {
      const { code, order } = await buy(shop.url(turn), shopper, wish);
      expect(code).toBe("OK");
      return { id: order?.id as number, shopper };
    }),
  );
}

export async function win(shop: Shop, wish: Wish) {
  return (await winMany(shop, wish, 1))[0] as Won;
}

/** One of the order page's actions, as the order's shopper. */
export async function onOrder<T = OrderAnswer>(
  url: string,
  { id, shopper }: Won,
  action: string,
  input?: unknown,
) {
  const caller = { cookie: shopper.cookie, address: shopper.address, path: `/en/orders/${id}` };
  return (await callAction<T>(url, "(store)/orders/[orderId]/actions.ts", action, [id, input], caller)).value;
}

export function clickPay(url: string, order: Won, button: string) {
  return onOrder(url, order, "payAction", { button, locale: "en" });
}

/** The text that the order's page shows. */
export async function orderPage(url: string, { id, shopper }: Won, query = "") {
  const response = await fetch(`${url}/en/orders/${id}${query}`, { headers: { cookie: shopper.cookie } });
  return (await response.text()).replace(/<script.*?<\/script>|<[^>]*>/gs, "");
}

export async function statusOf({ id }: { id: number }) {
  return (await saleDb().order.findUniqueOrThrow({ where: { id } })).status;
}

/** Moves the end of these holds, to spare a test the wait. */
export async function endHolds(orders: { id: number }[], at = Date.now()) {
  await saleDb().order.updateMany({
    where: { id: { in: orders.map(({ id }) => id) } },
    data: { payBy: new Date(at) },
  });
}

export async function expectCleanAudit(shop: Shop) {
  const { code, stdout, stderr } = await shop.run("audit");
  expect(code, stdout + stderr).toBe(0);
}

export const reaches = (order: Won, status: string) => until(async () => (await statusOf(order)) === status);
export const refundOf = async ({ id }: Won) => (await paymentsOf(id)).at(-1)?.refund;
export const refundIs = (order: Won, state: string) =>
  until(async () => (await refundOf(order))?.state === state, 15_000);
export const outcomesOf = async ({ id }: Won) => (await paymentsOf(id)).map(({ outcome }) => outcome);

/** Leaves these orders' sessions to the webhook and the shopper's return. */
export async function putOffPolls(orders: Won[]) {
  await saleDb().stripeCheckout.updateMany({
    where: { orderId: { in: orders.map(({ id }) => id) } },
    data: { dueAt: new Date(Date.now() + 3_600_000) },
  });
}
