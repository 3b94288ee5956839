import { readSale } from "@/lib/sales/sale-store";
import { drawAt, drawOf, join } from "@/tests/support/line";
import { filledForm, makeGoods, saleConsole } from "@/tests/support/sale-console";
import { makeShoppers } from "@/tests/support/shoppers";
import { expect, test } from "./support/test";

test("a shopper enters a draw, wins, verifies it and pays; a doctored result does not verify", async ({
  page,
  shop,
  shopper: _,
  makeSale,
}) => {
  const button = (name: string) => page.getByRole("button", { name });
  const sale = await makeSale({ mode: "draw", drawTime: Date.now() + 600_000, stock: 4, sizes: ["S", "M"] });
  await Promise.all((await makeShoppers(3)).map((other) => join(shop.url(), other, sale)));
  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByText("8 to be drawn")).toBeVisible();
  await page.getByRole("radio", { name: "S", exact: true }).check();
  await button("Enter the draw").click();
  await expect(button("You're in the draw")).toBeDisabled();
  const ticketLink = page.getByRole("link", { name: /^Ticket/ });
  const ticket = (await ticketLink.innerText()).split(" ")[1] as string;
  await ticketLink.click();
  await expect(page.getByText("Hidden until the draw")).toBeVisible();
  const { commitment } = await drawOf(shop.url(), sale.id);
  await expect(page.getByText(commitment)).toBeVisible();

  await page.goBack();
  await drawAt(sale.id, Date.now() + 2000);
  await expect(page.getByRole("status")).toContainText("It's your turn!");
  await ticketLink.click();
  await expect(page.getByText("Verified in your browser")).toBeVisible();
  await expect(page.getByText(/^Drawn number \d of 4$/)).toBeVisible();
  await page.getByLabel("Find a ticket").fill(` ${ticket.toUpperCase()} `);
  await expect(page.getByRole("listitem").filter({ hasText: /[0-9a-f]{20}/ })).toHaveText([
    /Drawn number/,
    /Yours/,
  ]);

  const draw = await drawOf(shop.url(), sale.id);
  const [first, second, ...rest] = draw.items[0].tickets;
  const doctored = {
    "The published order is not": {
      ...draw,
      items: [{ itemId: sale.itemId, tickets: [second, first, ...rest] }],
    },
    "The secret is not": { ...draw, secret: commitment },
  };
  for (const [finding, json] of Object.entries(doctored)) {
    await page.route("/api/sales/*/draw", (route) => route.fulfill({ json }));
    await page.reload();
    await expect(page.getByText(finding)).toBeVisible();
  }

  await page.getByRole("link", { name: "Test sale" }).click();
  await button("Check out").click();
  await button("Order and pay").click();
  await expect(page.getByRole("heading", { name: "Thank you, it's paid" })).toBeVisible();
});

test("an admin turns a sale into a draw, is told how many rounds fit, and sees its line", async ({
  shop,
  admin,
  adminPage: page,
}) => {
  const sale = await saleConsole(shop, admin).publish(await filledForm((await makeGoods([100])).id, 5));
  await page.goto(`/en/admin/sales/${sale.id}/edit`);
  await page.getByRole("radio", { name: "Draw" }).check();
  const drawTime = page.getByLabel("Time of the draw");
  await drawTime.fill("2021-01-15T12:00");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(drawTime).toHaveAccessibleDescription(/already passed/);
  await drawTime.fill("2099-01-14T06:00");
  await expect(drawTime).toHaveAccessibleDescription(/3 rounds of offers fit/);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page.getByRole("link", { name: "Commitment and results" })).toBeVisible();
  expect(await readSale(sale.id)).toMatchObject({ mode: "draw", payWindowSeconds: 12 * 3600 });

  await Promise.all((await makeShoppers(2)).map((shopper) => join(shop.url(), shopper, sale)));
  await expect(page.locator('dt:text-is("In line") + dd')).toHaveText("2");
  await expect(page.getByRole("listitem").filter({ hasText: "Joined a line" })).toHaveText("Joined a line 2");
});
