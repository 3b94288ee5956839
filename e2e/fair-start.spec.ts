import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { saleDb } from "@/lib/platform/mysql/db";
import { drawAt, join } from "@/tests/support/line";
import { homeOf, makeShoppers } from "@/tests/support/shoppers";
import { expect, test } from "./support/test";

test("a fair start asks for the address first, and both entrants see their result without a reload", async ({
  page,
  shop,
  shopper,
  makeSale,
  openBrowser,
}) => {
  const startTime = Date.now() + 600_000;
  const sale = await makeSale({
    mode: "fairStart",
    startTime,
    drawTime: startTime + 10_000,
    perHousehold: true,
    stock: 1,
  });
  const [rival] = await makeShoppers(1);
  await reviseAccount(shopper.id, (tx) => tx.address.deleteMany({ where: { userId: shopper.id } }));
  const button = (name: string) => page.getByRole("button", { name });
  const dialog = page.getByRole("dialog", { name: "Your address" });
  const street = dialog.getByLabel("Street address");
  const save = dialog.locator("[type=submit]");

  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByText("in the first 10 seconds has the same chance")).toBeVisible();
  await button("Add your address").click();
  const { country, ...typed } = homeOf(rival);
  await dialog.locator("[name=country]").selectOption(country);
  for (const [name, value] of Object.entries(typed)) await dialog.locator(`[name=${name}]`).fill(value);
  await page.reload();
  await expect(street).toHaveValue(typed.street);
  await save.click();
  await expect(dialog).toBeHidden();
  await expect(button("Starts in")).toBeVisible();

  await saleDb().sale.update({
    where: { id: sale.id },
    data: { startTime: new Date(Date.now() - 1000), revision: { increment: 1 } },
  });
  await expect(button("Buy now")).toBeVisible();
  expect((await join(shop.url(), rival, sale)).status).toBe(201);
  await button("Buy now").click();
  await expect(page.getByRole("status")).toContainText("make sure that your address names yours");
  await button("Check your address").click();
  await expect(street).toHaveValue(typed.street);
  await street.fill(homeOf(shopper).street);
  await save.click();
  await expect(dialog).toBeHidden();
  expect(await saleDb().lineEntry.count({ where: { userId: shopper.id } })).toBe(0);
  await button("Buy now").click();
  await expect(button("You're in the draw")).toBeDisabled();

  const rivalPage = await openBrowser(rival);
  await rivalPage.goto(page.url());
  await expect(rivalPage.getByRole("heading", { name: "You're in the draw" })).toBeVisible();
  await drawAt(sale.id, Date.now() + 2000);
  for (const each of [page, rivalPage])
    await expect(each.getByRole("status")).toContainText(/You got it|You weren't drawn/, { timeout: 15_000 });
  const { userId } = await saleDb().reservation.findFirstOrThrow({ where: { saleId: sale.id } });
  const [winner, loser] = userId === shopper.id ? [page, rivalPage] : [rivalPage, page];
  await expect(winner.getByRole("button", { name: "Check out" })).toBeVisible();
  await expect(loser.getByRole("heading", { name: /Not drawn/ })).toBeVisible();
  await expect(loser.getByRole("button", { name: "Number 1 in line" })).toBeDisabled();
  await loser.getByText("Leave the line").click();
  await loser.getByRole("button", { name: "Yes, give up my place" }).click();
  await expect(loser.getByText("You are no longer in line")).toBeVisible();
});
