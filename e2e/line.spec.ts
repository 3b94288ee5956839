import { removeEntries } from "@/lib/line/remove-entries";
import { refundOrder } from "@/lib/payments/refunds/refund-order";
import { endSale, setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { drawAt, join } from "@/tests/support/line";
import { checkOut, dropHold, endHolds } from "@/tests/support/paying";
import { edited, until } from "@/tests/support/sales";
import { buy, makeShopper, makeShoppers, me } from "@/tests/support/shoppers";
import { expect, test } from "./support/test";
import { translatePages } from "./support/translator";

const PHONE = { width: 390, height: 664 };

test("on a phone, a shopper loses the race, joins the waitlist, moves up and gets the unit", async ({
  page,
  shop,
  shopper: _,
  makeSale,
}) => {
  const button = (name: string) => page.getByRole("button", { name });
  const sale = await makeSale({ stock: 1, limit: 2 });
  const [winner, ahead] = [await makeShopper(), await makeShopper()];
  await page.setViewportSize(PHONE);
  await translatePages(page);
  await page.goto(`/en/sales/${sale.id}`);
  let orderId = 0;
  await page.route("/api/seckill", async (route) => {
    orderId = (await buy(shop.url(), winner, sale)).order?.id as number;
    await route.continue();
  });
  const buyBox = await button("Buy now").boundingBox();
  await button("Buy now").click();
  await expect(page.getByRole("status")).toContainText("Others were faster");
  const joinBox = await button("Join the waitlist").boundingBox();
  expect(Number(joinBox?.y) + Number(joinBox?.height)).toBeLessThan(Number(buyBox?.y));

  await button("Join the waitlist").click();
  await expect(page.getByRole("heading", { name: /number 1/i })).toBeInViewport();
  await expect(button("Number 1 in line")).toBeInViewport();
  await join(shop.url(), ahead, sale);
  await page.getByText("Leave the line").click();
  await button("Yes, give up my place").click();
  await button("Join the waitlist").click();
  await expect(button("Number 2 in line")).toBeVisible();

  await checkOut(shop.url(), { id: orderId, shopper: winner }, "test");
  await expect(page.getByText("Nothing is held any more")).toBeVisible();
  await refundOrder(orderId, { lines: [{ id: orderId, quantity: 1 }] }, { restock: true, actor: "test" });
  const offer = await until(async () => (await me(shop.url(), ahead, sale.id)).orders[0]);
  await dropHold(shop.url(), { id: offer.id, shopper: ahead });
  await expect(page.getByRole("status")).toContainText("It's your turn!", { timeout: 10_000 });
  await button("Join the waitlist").click();
  await expect(page.getByRole("heading", { name: /number 1/i })).toBeVisible();
  await button("Check out").click();
  await expect(page).toHaveURL(`/en/checkout/${sale.id}`);
});

test("an entrant changes size, wins a paused draw, lets it lapse, and takes a spare unit", async ({
  page,
  shop,
  shopper,
  makeSale,
}) => {
  const button = (name: string) => page.getByRole("button", { name });
  const status = page.getByRole("status");
  const sale = await makeSale({ mode: "draw", drawTime: Date.now() + 600_000, stock: 1, sizes: ["S", "M"] });
  await join(shop.url(), shopper, sale);
  await page.setViewportSize(PHONE);
  await translatePages(page);
  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByRole("radio", { name: "S", exact: true })).toBeChecked();
  await page.getByRole("radio", { name: "M", exact: true }).check();
  await expect(status).toContainText("still for your earlier choice");
  await button("Change my entry").click();
  await expect(button("You're in the draw")).toBeDisabled();
  expect((await me(shop.url(), shopper, sale.id)).line).toMatchObject([{ itemId: sale.itemIds[1] }]);

  edited(await setSaleEnabled(sale.id, false, "test"));
  await drawAt(sale.id, Date.now() + 500);
  await expect(status).toContainText("You were drawn!", { timeout: 15_000 });
  await expect(page.getByText("All held")).toHaveCount(0);
  edited(await setSaleEnabled(sale.id, true, "test"));
  await expect(status).toContainText("You won the draw!", { timeout: 15_000 });

  await endHolds((await me(shop.url(), shopper, sale.id)).orders);
  await expect(status).toContainText("units are left", { timeout: 15_000 });
  await button("Get one now").click();
  await expect(button("Check out")).toBeVisible({ timeout: 15_000 });
});

test("open pages tell one entrant of their removal, and another that the draw is called off", async ({
  page,
  shop,
  shopper,
  makeSale,
  openBrowser,
}) => {
  const sale = await makeSale({ mode: "draw", drawTime: Date.now() + 600_000 });
  const other = await makeShopper();
  const otherPage = await openBrowser(other);
  for (const [entrant, own] of [
    [shopper, page],
    [other, otherPage],
  ] as const) {
    await join(shop.url(), entrant, sale);
    await own.goto(`/en/sales/${sale.id}`);
    await expect(own.getByRole("button", { name: "You're in the draw" })).toBeVisible();
  }
  for await (const removed of removeEntries(sale.id, [shopper.id])) expect(removed).toHaveLength(1);
  await expect(page.getByRole("button", { name: "Entry removed" })).toBeVisible({ timeout: 15_000 });
  edited(await endSale(sale.id, "test"));
  await expect(otherPage.getByRole("status")).toContainText("ended before its draw");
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
