import { expect, test } from "./support/test";
import { translatePages } from "./support/translator";

test("a translated page with only iOS 15's functions counts down, buys and pays", async ({
  page,
  makeSale,
  shopper: _,
}) => {
  await translatePages(page);
  await page.addInitScript(() => {
    const newer: [object, string[]][] = [
      [AbortSignal, ["timeout", "any"]],
      [Array.prototype, ["toSorted", "toReversed", "toSpliced", "with"]],
      [HTMLFormElement.prototype, ["requestSubmit"]],
      [Map, ["groupBy"]],
      [Object, ["groupBy"]],
      [Promise, ["withResolvers", "try"]],
      [URL, ["canParse", "parse"]],
      [URLSearchParams.prototype, ["size"]],
      [window, ["requestIdleCallback", "cancelIdleCallback"]],
    ];
    for (const [owner, names] of newer) for (const name of names) Reflect.deleteProperty(owner, name);
  });
  const sale = await makeSale({ startTime: Date.now() + 5000 });
  await page.goto(`/en/sales/${sale.id}`);
  for (const name of ["Buy now", "Check out", "Order and pay"])
    await page.getByRole("button", { name }).click();
  await expect(
    page.getByRole("heading", { name: "Thank you, it's paid" }).locator("font font"),
  ).toBeVisible();
});

test("a browser that is too old, or whose scripts do not start, is told so", async ({
  page,
  consoleErrors,
}) => {
  const [tooOld, noScripts] = [page.getByText("浏览器版本过低"), page.getByText("页面脚本尚未运行")];
  await page.goto("/zh");
  await expect(noScripts).toHaveCount(0);
  await expect(tooOld).toBeHidden();

  consoleErrors.allow(/SyntaxError/);
  await page.route("**/*.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "not parsed" }),
  );
  await page.reload();
  await expect(noScripts).toBeHidden();
  await page.locator("#no-scripts").evaluate((notice) => notice.getAnimations()[0].finish());
  await expect(noScripts).toBeVisible();

  await page.route("/zh", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace("selector(:has(", "selector(:unknown("),
    });
  });
  await page.reload();
  await expect(tooOld).toBeVisible();
  await expect(noScripts).toBeHidden();
});

test("the translator's check sees text that React holds", async ({ page, consoleErrors }) => {
  consoleErrors.allow(/Bare text "or"/);
  await translatePages(page);
  await page.goto("/en/login");
  const link = page.getByRole("link", { name: "Create an account" });
  await link.locator("font font").waitFor();
  const report = page.waitForEvent("console", (message) => message.text().includes('Bare text "or"'));
  // The space before it is such text, which a translator leaves alone while it is blank.
  await link.evaluate(({ previousSibling }) => Object.assign(previousSibling as Text, { data: "or" }).length);
  expect((await report).type()).toBe("error");
});
