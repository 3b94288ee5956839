import type { Page } from "@playwright/test";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { changeSettings } from "@/tests/support/paying";
import { expect, test } from "./support/test";
import { translatePages } from "./support/translator";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const placeLabels = (page: Page) =>
  page.locator("div:has(> [autocomplete*=address-], > [autocomplete$=postal-code]) > label:visible");

test("an address follows its country, starts in the shop's, and keeps the flat that autofill gives", async ({
  page,
  shopper,
  makeSale,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 400.*\/api\/checkout/);
  await reviseAccount(shopper.id, (tx) => tx.address.deleteMany({ where: { userId: shopper.id } }));
  await changeSettings({ country: "AU" });
  try {
    await translatePages(page);
    const sale = await makeSale();
    await page.goto(`/en/sales/${sale.id}`);
    await button(page, "Buy now").click();
    await button(page, "Check out").click();
    const country = page.getByLabel("Country or region");
    const [street, flat] = ["Street address", "Flat, floor or company (optional)"];
    await expect(country).toHaveValue("AU");
    await expect(placeLabels(page)).toHaveText([street, flat, "Suburb", "State", "Postcode"]);

    // As a browser does it: by the tokens alone.
    const profile = {
      name: "Anna Example",
      tel: "٠٥٠٠٠٠١١٢٢",
      "address-line1": "12 Example Street",
      "address-line2": "Apt 4B",
      "address-level2": "Carlton",
    };
    for (const [token, value] of Object.entries(profile))
      await page.locator(`[autocomplete="shipping ${token}"]`).fill(value);
    await button(page, /^Order and pay/).click();
    for (const label of ["State", "Postcode"])
      await expect(page.getByLabel(label)).toHaveAccessibleDescription("Please fill this in.");
    await page.getByLabel("State").fill("VIC");

    // Germany has no states in its addresses, but what was typed never goes out of sight.
    await country.selectOption("DE");
    await page.reload();
    await expect(placeLabels(page)).toHaveText([
      street,
      flat,
      "Postcode",
      "City",
      "State or province (optional)",
    ]);
    await country.selectOption("AU");
    await page.getByLabel("Postcode").fill("3053");
    await button(page, /^Order and pay/).click();
    await expect(page.locator("address")).toContainText(/12 Example Street\s+Apt 4B\s+Carlton VIC 3053/);
  } finally {
    await changeSettings({ country: "" });
  }
});

test("another country does not inherit the saved address's state and postcode", async ({
  page,
  shopper: _,
}) => {
  await page.goto("/en/account");
  const fields = ["address-level1", "postal-code"].map((token) =>
    page.locator(`[autocomplete="shipping ${token}"]`),
  );
  for (const field of fields) await expect(field).not.toHaveValue("");
  await expect(async () => {
    await page.getByLabel("Country or region").selectOption("AU");
    for (const field of fields) await expect(field).toHaveValue("", { timeout: 500 });
  }).toPass();
});

test("the sale form says what it reads in an invited list", async ({ adminPage: page }) => {
  await translatePages(page);
  await page.goto("/en/admin/sales/new");
  await page.getByRole("checkbox", { name: "Invited buyers" }).check();
  const list = page.getByRole("textbox", { name: "Invited buyers" });
  const rows = "Name\tHandle\tEmail\nAnna\t@anna\tanna@shop.example\nBo\t@bo\t\nCara\t\tcara";
  await list.fill(`${rows}.example.com`);
  await expect(page.getByText("Row 4: “cara.example.com” is not an email address.")).toBeVisible();
  await button(page, "Save draft").click();
  await expect(page.getByText("Nothing was saved")).toBeVisible();
  await list.fill(`${rows}@example.com`);
  await expect(page.getByText("is not an email address")).toBeHidden();
  await expect(page.getByText("Read 2 emails.")).toBeVisible();
  await expect(page.getByText(/Left out 1 row .* row 3: “Bo, @bo”/)).toBeVisible();
});

test("the settings offer Kyiv and Kolkata by those names", async ({ admin, openBrowser }) => {
  const page = await openBrowser(admin, { timezoneId: "Asia/Kolkata" });
  await page.goto("/en/admin/settings");
  const zones = page.getByLabel("Time zone");
  await expect(zones.getByRole("option", { name: /Kyiv|Kiev|Kolkata|Calcutta/ })).toHaveText([
    "Asia/Kolkata",
    "Europe/Kyiv",
  ]);
  await button(page, /Asia\/Kolkata/).click();
  await expect(zones.locator("option:checked")).toHaveText("Asia/Kolkata");
});
