import { refundOrder } from "@/lib/payments/refunds/refund-order";
import { join } from "@/tests/support/line";
import { checkOut, dropHold } from "@/tests/support/paying";
import { until } from "@/tests/support/sales";
import { buy, makeShopper, makeShoppers, me } from "@/tests/support/shoppers";
import { expect, test } from "./support/test";

test("a shopper loses the race, joins the waitlist, moves up and gets the unit", async ({
  page,
  shop,
  shopper: _,
  makeSale,
}) => {
  const button = (name: string) => page.getByRole("button", { name });
  const sale = await makeSale({ stock: 1 });
  const [winner, ahead] = [await makeShopper(), await makeShopper()];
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

  await checkOut(shop.url(), { id: orderId, shopper: winner }, "test");
  await expect(page.getByText("Nothing is held any more")).toBeVisible();
  await refundOrder(orderId, { lines: [{ id: orderId, quantity: 1 }] }, { restock: true, actor: "test" });
  const offer = await until(async () => (await me(shop.url(), ahead, sale.id)).orders[0]);
  await dropHold(shop.url(), { id: offer.id, shopper: ahead });
  await expect(page.getByRole("status")).toContainText("It's your turn!", { timeout: 10_000 });
  await button("Check out").click();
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
    await dropHold(shop.url(), { id, shopper });
  };
  for (let count = 0; count < 9; count++) await buyAndCancel();
  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByRole("status")).toContainText("This is your last chance");

  await until(async () => (await buy(shop.url(), shopper, { ...sale, itemId: sale.itemIds[1] })).order);
  await page.goto(`/en/checkout/${sale.id}`);
  await expect(page.getByText("This is your last chance")).toBeVisible();
  await expect(page.getByRole("button", { name: "Order and pay" })).toBeEnabled();
  await page.getByRole("button", { name: "Remove Desk lamp" }).click();
  await page.getByRole("button", { name: "Yes, remove it" }).click();
  await page.getByRole("link", { name: "Back to the sale" }).click();
  await expect(page.getByRole("status")).toContainText("10 of your orders for this item were cancelled");
  await expect(page.getByRole("button", { name: "No more tries" })).toBeDisabled();
  await expect(page.getByText("The line passes you over")).toBeVisible();
});
