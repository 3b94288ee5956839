import { readFile } from "node:fs/promises";
import { changeOrders } from "@/lib/stock/change-orders";
import { readCsv } from "@/tests/support/order-console";
import { buy, makeShoppers } from "@/tests/support/shoppers";
import { expect, test } from "./support/test";

async function reserveUnits(url: string, sale: { saleId: number; itemId: number }, count: number) {
  const ids: number[] = [];
  for (const shopper of await makeShoppers(count))
    ids.push((await buy(url, shopper, sale)).order?.id as number);
  return ids;
}

test("an admin marks orders paid and ships them in bulk, then exports them", async ({
  adminPage: page,
  makeSale,
  shop,
}) => {
  const sale = await makeSale();
  const [first, second, late] = (await reserveUnits(shop.url(), sale, 3)) as [number, number, number];
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  await page.goto(`/en/admin/orders?sale=${sale.id}`);
  await page.getByLabel("Select all").check();
  await changeOrders([late], { event: "expire", actor: "system" });
  await page.getByRole("button", { name: "Mark paid" }).click();
  await dialog.getByRole("button", { name: "Mark paid" }).click();
  await expect(main.getByRole("status")).toHaveText(`Marked paid: #${second} and #${first}.`);
  await expect(main.getByRole("alert")).toContainText(`#${late} was not changed. Its time to pay ran out`);

  await expect(page.getByRole("cell", { name: "Paid", exact: true })).toHaveCount(2);
  await page.getByLabel("Select all").check();
  await page.getByRole("button", { name: "Ship" }).click();
  await dialog.getByLabel("Carrier").focus();
  await page.keyboard.type("DHL\n00340434\n");
  await expect(dialog.getByLabel(`Tracking number for #${first}`)).toBeFocused();
  await dialog.getByRole("button", { name: "Ship" }).click();
  await expect(main.getByRole("status")).toHaveText(`Shipped: #${second}.`);
  await expect(main.getByRole("alert")).toHaveText(`#${first} was not changed. It has no tracking number.`);

  await page.getByLabel("Status").selectOption("Shipped");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.getByRole("row")).toHaveCount(2);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export CSV" }).click();
  const csv = await readFile(await (await download).path(), "utf8");
  expect(readCsv(csv.slice(1))).toMatchObject([{ Order: String(second), "Tracking number": "00340434\t" }]);
});

test("an order's page offers what its state allows, and records who did it", async ({
  adminPage: page,
  admin,
  makeSale,
  shop,
}) => {
  const [id] = await reserveUnits(shop.url(), await makeSale(), 1);
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  const buttons = main.getByRole("button");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`/en/admin/orders?q=%23${id}`);
  await page.getByRole("link", { name: `#${id}` }).click();
  await expect(buttons).toHaveText(["Cancel order", "Mark paid"]);
  await page.getByRole("button", { name: "Mark paid" }).click();
  await dialog.getByRole("button", { name: "Mark paid" }).click();
  await expect(buttons).toHaveText(["Refund", "Ship"]);

  await page.getByLabel("Carrier").fill("DHL");
  await page.getByRole("button", { name: "Ship" }).click();
  await expect(page.getByLabel("Tracking number")).toHaveAccessibleDescription("Please fill this in.");
  await page.getByLabel("Tracking number").fill("JD0042");
  await page.getByRole("button", { name: "Ship" }).click();
  await expect(buttons).toHaveText(["Refund"]);
  await expect(main.getByText("JD0042")).toBeVisible();

  await page.getByText("Correct the carrier or tracking number").click();
  await page.getByLabel("Tracking number").fill("JD0043");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(main.getByText("DHL JD0042 → DHL JD0043")).toBeVisible();

  await page.getByRole("button", { name: "Refund" }).click();
  await dialog.getByLabel("Note").fill("Arrived broken");
  await dialog.getByRole("button", { name: "Refund" }).click();
  await expect(buttons).toHaveText(["Mark returned"]);
  const entry = main.getByRole("listitem").filter({ hasText: "Order refunded" });
  await expect(entry).toContainText("Arrived broken");
  await expect(entry).toContainText(admin.email);

  await page.goto("/en/admin/orders");
  await page.getByRole("link", { name: "Show those orders" }).click();
  await expect(page.getByLabel("Status")).toHaveValue("refundOwed");
  await expect(page.getByRole("link", { name: `#${id}` })).toBeVisible();
});
