import { expect, test } from "./support/test";

test("a merchant fills in the postage table, mends an error, and a new sale uses it", async ({
  freshShop,
  openBrowser,
}) => {
  const shop = await freshShop();
  const { stdout } = await shop.run("admin", "create", "owner@shop.example");
  const page = await openBrowser();
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const group = (name: string) => page.getByRole("group", { name });
  await page.goto(`${shop.url()}/en/admin/settings/delivery`);
  await page.getByLabel("Email").fill("owner@shop.example");
  await page.getByLabel("Password").fill(stdout.match(/password:?\s+(\S+)/i)?.[1] ?? "");
  await button("Log in").click();

  for (const [index, countries] of ["JP", "de, at", "Austria, France"].entries()) {
    await button("Add a group of countries").click();
    await page.keyboard.type(countries);
    await group(`Group ${index + 1}`)
      .getByLabel("Postage")
      .fill(`${index},9`);
  }
  await button("Remove Group 1").click();
  await group("All other countries").getByLabel("Not shipped there").uncheck();
  await group("All other countries").getByLabel("Postage").fill("25");
  await page.getByLabel("The shop's rate").fill("7,7 %");
  await button("Save").click();
  const second = group("Group 2").getByLabel("Countries");
  await expect(second).toBeFocused();
  await expect(second).toHaveAccessibleDescription("Austria is also listed above. Keep it in one place.");
  await second.fill("France");
  await button("Save").click();
  await expect(page.getByRole("main").getByRole("status")).toContainText("Saved");
  await expect(group("Group 1").getByLabel("Countries")).toHaveValue("Germany, Austria");
  await expect(group("Group 2").getByLabel("Postage")).toHaveValue("2.90");
  await expect(group("All other countries").getByLabel("Postage")).toHaveValue("25.00");
  await expect(page.getByLabel("The shop's rate")).toHaveValue("7.7");

  await page.goto(`${shop.url()}/en/admin/sales/new`);
  await expect(page.getByLabel("Delivery charge")).toHaveValue("table");
});
