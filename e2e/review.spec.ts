import { checkOut, statusOf, winMany } from "@/tests/support/paying";
import { shareBrowser } from "@/tests/support/review";
import { expect, test } from "./support/test";

test("an admin opens a group, leaves one account out, and cancels and refunds the rest", async ({
  adminPage: page,
  makeSale,
  shop,
}) => {
  const sale = await makeSale();
  const wins = await winMany(shop, sale, 3);
  for (const won of wins) await checkOut(shop.url(), won, "test");
  await shareBrowser(wins.map(({ shopper }) => shopper));
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];

  await page.goto(`/en/admin/sales/${sale.id}/review`);
  await expect(main).toContainText("3 logged in from the same browser");
  await page.getByRole("link", { name: "Open group" }).click();
  await page.getByLabel(wins[2].shopper.email).uncheck();
  await page.getByRole("button", { name: "Cancel and refund" }).click();
  await expect(dialog.getByRole("heading")).toHaveText(
    /^Cancel what 2 accounts bought, and refund .*39\.98\?$/,
  );
  await dialog.getByLabel("Block these accounts too").check();
  await dialog.getByRole("button", { name: "Cancel and refund" }).click();

  await expect(main.getByRole("status")).toHaveText(
    /^Blocked 2 accounts\. Refunding .*39\.98 for 2 orders\.$/,
  );
  await expect(main).toContainText("This group is gone");
  expect(await Promise.all(wins.map(statusOf))).toEqual(["refunded", "refunded", "paid"]);
});
