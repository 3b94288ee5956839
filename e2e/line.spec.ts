import { markPaid } from "@/lib/payments/manual";
import { refundOrder } from "@/lib/payments/refund-order";
import { cancelOwnOrder } from "@/lib/stock/cancel-order";
import { join } from "@/tests/support/line";
import { until } from "@/tests/support/sales";
import { buy, makeShoppers, me } from "@/tests/support/shoppers";
import { expect, test } from "./support/test";

test("a shopper loses the race, joins the waitlist, moves up and gets the unit", async ({
  page,
  shop,
  shopper: _,
  makeSale,
}) => {
  const button = (name: string) => page.getByRole("button", { name });
  const sale = await makeSale({ stock: 1 });
  const [winner, ahead] = await makeShoppers(2);
  await page.goto(`/en/sales/${sale.id}`);
  let orderId = 0;
  await page.route("/api/seckill", async (route) => {
    orderId = (await buy(shop.url(), winner, sale)).order?.id as number;
    await route.continue();
  });
  await button("Buy now").click();
  await expect(page.getByRole("status")).toContainText("Others were faster");

  await button("Join the waitlist").click();
  await expect(page.getByRole("heading", { name: "You are number 1 in line" })).toBeVisible();
  await join(shop.url(), ahead, sale);
  await button("Leave the line").click();
  await button("Join the waitlist").click();
  await expect(page.getByRole("heading", { name: "You are number 2 in line" })).toBeVisible();

  await markPaid([orderId], "test");
  await expect(page.getByText("Nothing is held any more")).toBeVisible();
  await refundOrder(orderId, { restock: true }, "test");
  const offer = await until(async () => (await me(shop.url(), ahead, sale.id)).orders[0]);
  await cancelOwnOrder({ id: offer.id, listingId: sale.listingId });
  await expect(page.getByRole("status")).toContainText("It's your turn!", { timeout: 10_000 });
  await button("View your order").click();
  await expect(page.getByRole("timer", { name: "Time left to pay" })).toHaveText(/00:1[45]:\d\d/);
});

test("a shopper who keeps cancelling is warned, and then told why buying and waiting are over", async ({
  page,
  shop,
  shopper,
  makeSale,
}) => {
  const sale = await makeSale({ sizes: ["S", "M"], stock: 1 });
  const [holder] = await makeShoppers(1);
  await buy(shop.url(), holder, sale);
  await join(shop.url(), shopper, sale);
  const buyAndCancel = async () => {
    const { id } = await until(
      async () => (await buy(shop.url(), shopper, { ...sale, itemId: sale.itemIds[1] })).order,
    );
    await cancelOwnOrder({ id, listingId: sale.listingId });
  };
  for (let count = 0; count < 9; count++) await buyAndCancel();
  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByRole("status")).toContainText("This is your last chance");

  await buyAndCancel();
  await page.reload();
  await expect(page.getByRole("status")).toContainText("10 of your orders for this item were cancelled");
  await expect(page.getByText("The line passes you over")).toBeVisible();
});
