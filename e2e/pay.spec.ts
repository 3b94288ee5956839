import type { Page } from "@playwright/test";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { endHolds } from "@/tests/support/paying";
import { startInstance } from "@/tests/support/program";
import { liveOrders, makeSale } from "@/tests/support/sales";
import { buy, makeShopper } from "@/tests/support/shoppers";
import { startStripe } from "@/tests/support/stripe-stand-in";
import { expect, test } from "./support/test";

const button = (page: Page, name: string) => page.getByRole("button", { name });
const heading = (page: Page, name: string) => page.getByRole("heading", { name });

async function winAndOpenOrder(page: Page, saleId: number) {
  await page.goto(`/en/sales/${saleId}`);
  await button(page, "Buy now").click();
  await button(page, "View your order").click();
  await expect(heading(page, "It's yours, once you pay")).toBeVisible();
  return (await liveOrders(saleId))[0]?.id as number;
}

test("win, give an address, pay, the admin ships, and the shopper sees it", async ({
  page,
  shopper,
  adminPage,
  makeSale,
}) => {
  await reviseAccount(shopper.id, (tx) => tx.address.deleteMany({ where: { userId: shopper.id } }));
  const id = await winAndOpenOrder(page, (await makeSale({ postageMinor: 450 })).id);
  await expect(page.getByText("Give your delivery address first")).toBeVisible();
  await page.getByLabel("Recipient").fill("Demo Shopper");
  await page.getByLabel("Phone").fill("+1 202 555 0100");
  await page.getByLabel("Country or region").selectOption("US");
  await page.getByLabel("City").fill("Springfield");
  await button(page, "Send it here").click();
  await expect(page.getByText("Please fill this in.")).toBeVisible();
  await page.getByLabel("Street address").fill("1 Main Street");
  await button(page, "Send it here").click();
  await button(page, "Pay $24.49 with the test card").click();
  await expect(heading(page, "Thank you, it's paid")).toBeVisible();

  await adminPage.goto(`/en/admin/orders/${id}`);
  await expect(adminPage.getByText("1 Main Street")).toBeVisible();
  await adminPage.getByLabel("Carrier").fill("Post");
  await adminPage.getByLabel("Tracking number").fill("RR123456785");
  await button(adminPage, "Ship").click();
  await expect(adminPage.getByText("Handed to the carrier")).toBeVisible();

  await page.reload();
  await expect(heading(page, "It's on its way")).toBeVisible();
  await expect(page.getByText("RR123456785")).toBeVisible();
  await expect(page.getByText("Change the address")).toBeHidden();
});

test("a hold that is not paid expires, and the unit sells to another shopper, who cancels", async ({
  page,
  shopper: _,
  openBrowser,
  makeSale,
}) => {
  const sale = await makeSale({ stock: 1 });
  const id = await winAndOpenOrder(page, sale.id);
  const other = await openBrowser(await makeShopper());
  await other.goto(`/en/sales/${sale.id}`);
  await expect(button(other, "All held")).toBeDisabled();

  await endHolds([{ id }]);
  await button(other, "Buy now").click();
  await expect(other.getByRole("status")).toContainText("You got it!");
  await expect(heading(page, "The time to pay ran out")).toBeVisible();
  await expect(button(page, "test card")).toBeHidden();

  await button(other, "View your order").click();
  await other.getByText("Cancel this order").click();
  await button(other, "Yes, cancel it").click();
  await expect(heading(other, "This order was cancelled")).toBeVisible();
  expect(await liveOrders(sale.id)).toEqual([]);
});

test("a shopper pays on Stripe's page, and comes back to a paid order", async ({ page, shop, shopper }) => {
  const stripe = await startStripe();
  const instance = await startInstance({ ...shop.env, ...stripe.env }, ["--demo"]);
  try {
    const sale = await makeSale({ urls: [instance.url] }, { limit: 3, postageMinor: 450 });
    const { order } = await buy(instance.url, shopper, { ...sale, quantity: 3 });
    await page.goto(`${instance.url}/en/orders/${order?.id}`);
    await page.getByRole("button", { name: "Pay $64.47", exact: true }).click();
    await expect(heading(page, "6447 usd")).toBeVisible();
    await button(page, "Pay").click();
    await expect(heading(page, "Thank you, it's paid")).toBeVisible();
  } finally {
    await page.close();
    await instance.stop();
    await stripe.stop();
  }
});
