import type { Page } from "@playwright/test";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { endSale, setSaleEnabled } from "@/lib/sales/edit/sale-status";
import { updateSale } from "@/lib/sales/edit/save-sale";
import { checkOut, placeOrder } from "@/tests/support/paying";
import { edited, live, liveOrders, until } from "@/tests/support/sales";
import { buy, makeShopper } from "@/tests/support/shoppers";
import { logIn } from "./support/accounts";
import { openShowing } from "./support/pages";
import { expect, test } from "./support/test";
import { translatePages } from "./support/translator";

const button = (page: Page, name: string) => page.getByRole("button", { name });

test("on a translated page, a newcomer registers, waits out the countdown, buys and sees the order, while another watches the stock go", async ({
  page,
  shop,
  makeSale,
  openBrowser,
}) => {
  const sale = await makeSale({ stock: 2, postageMinor: 500, startTime: Date.now() + 600_000 });
  const watcher = await openBrowser(await makeShopper());
  await Promise.all([translatePages(page), translatePages(watcher)]);
  await watcher.goto(`/sales/${sale.id}`);
  await expect(watcher.getByText("2 left")).toBeVisible();

  await page.goto(`/sales/${sale.id}`);
  await button(page, "Log in to buy").click();
  await page.getByRole("link", { name: "Create an account" }).click();
  await expect(page.getByRole("heading", { name: "Create an account" })).toBeVisible();
  await page.getByLabel("Email").fill(`newcomer${sale.id}@demo.example`);
  await page.getByLabel("Password", { exact: true }).fill("a long enough password");
  await button(page, "Create account").click();
  await expect(page).toHaveURL(`/en/sales/${sale.id}`);
  await expect(button(page, "Starts in")).toBeDisabled();

  // Brought forward only now, so that the wait is short however long registering took.
  const startTime = Date.now() + 5000;
  edited(await updateSale(sale.id, (current) => ({ ...current, startTime, name: "Any moment now" }), "test"));
  await openShowing(page, `/en/sales/${sale.id}`, "Any moment now");
  await expect(page.getByRole("timer", { name: "Starts in" })).toHaveText(/00:00:0\d/);
  await button(page, "Buy now").click();
  await expect(page.getByRole("status")).toContainText("You got it!");
  await expect(watcher.getByText("1 left")).toBeVisible();

  await button(page, "Check out").click();
  await expect(page.getByRole("heading", { name: "Checkout" })).toBeVisible();
  await expect(page.getByRole("timer", { name: "Time left to pay" })).toHaveText(/00:1[45]:\d\d/);

  await placeOrder(shop, sale, "test");
  await expect(button(watcher, "All held")).toBeDisabled();
  await page.getByLabel("Recipient").fill("Front desk");
  await page.getByLabel("Phone").fill("+49 30 000000");
  await page.getByLabel("Country or region").selectOption("DE");
  await page.getByLabel("City").fill("Berlin");
  await page.getByLabel("Postcode").fill("10115");
  await page.getByLabel("Street address").fill("1 Example Road");
  await button(page, "Order and pay $24.99").click();
  await expect(button(watcher, "Sold out")).toBeDisabled();
  await expect(page.getByRole("heading", { name: "Thank you, it's paid" })).toBeVisible();
});

test("the countdown follows the server when the browser's clock is 10 minutes off, or jumps", async ({
  page,
  makeSale,
}) => {
  const sale = await makeSale({ startTime: Date.now() + 300_000 });
  const errorMs = async () => {
    const [, minutes, seconds] = (await page.getByRole("timer").innerText()).split(":").map(Number);
    // It rounds up, so the middle of the second that it shows is half a second less.
    const shownMs = (Number(minutes) * 60 + Number(seconds)) * 1000 - 500;
    return Math.abs(shownMs - (sale.startTime - Date.now()));
  };
  await page.clock.setSystemTime(Date.now() + 600_000);
  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByRole("timer", { name: "Starts in" })).toHaveText(/\d/);
  expect(await errorMs()).toBeLessThan(1000);

  const askedAgain = page.waitForResponse(/api\/me/);
  await page.clock.setSystemTime(Date.now() - 600_000);
  await askedAgain;
  await expect.poll(errorMs).toBeLessThan(1000);
});

test("a click just before the server's start goes through by itself", async ({ page, shopper, makeSale }) => {
  const sale = await makeSale({ startTime: Date.now() + 600_000 });
  // The page is told a time past the start, as by an instance whose clock runs ahead.
  await page.route(/api\/me/, async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), now: sale.startTime } });
  });
  await page.goto(`/en/sales/${sale.id}`);
  const first = page.waitForResponse("/api/seckill");
  await button(page, "Buy now").click();
  expect(await (await first).json()).toEqual({ code: "NOT_STARTED" });
  edited(await updateSale(sale.id, (current) => ({ ...current, startTime: Date.now() }), "test"));
  await expect(page.getByRole("status")).toContainText("You got it!");
  expect(await liveOrders(sale.id)).toMatchObject([{ userId: shopper.id }]);
  await page.unrouteAll({ behavior: "wait" });
});

test("a reload while the order is on its way shows the win, also when that commits long after the first look", async ({
  page,
  shop,
  shopper,
  makeSale,
}) => {
  // With room for more orders, which a second press would make.
  const sale = await makeSale({ limit: 3 });
  const keys: string[] = [];
  await page.route(
    "/api/seckill",
    (route) => void keys.push(route.request().headers()["idempotency-key"] ?? ""),
  );
  await page.setViewportSize({ width: 390, height: 664 });
  await page.goto(`/en/sales/${sale.id}`);
  await button(page, "Buy now").click();
  await until(() => keys[0]);
  await page.reload();
  await expect(button(page, "Checking")).toBeDisabled();
  await expect(button(page, "Try again")).toBeEnabled();
  const { order } = await buy(shop.url(), shopper, { ...sale, key: keys[0] });

  await expect(page.getByRole("status")).toContainText("You got it!");
  await page.reload();
  await expect(button(page, "Check out")).toBeInViewport();
  await expect(page.getByRole("link", { name: /1 held for you/ })).toBeInViewport();
  expect(keys).toHaveLength(1);

  await checkOut(shop.url(), { id: order?.id as number, shopper }, "test");
  await expect(button(page, "View your order")).toBeVisible({ timeout: 10_000 });
  await expect(page.getByRole("status")).toBeEmpty();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await button(page, "Buy more").click();
  await button(page, "Buy now").click();
  await expect(page.getByRole("status")).toContainText("You got it!");
  expect(await liveOrders(sale.id)).toHaveLength(2);
});

test("a press made offline is never sent by coming back, and the next press has its key", async ({
  page,
  context,
  shopper,
  makeSale,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_INTERNET_DISCONNECTED/);
  const sale = await makeSale({ limit: 3 });
  const sent: Record<string, string>[] = [];
  page.on("request", (request) => request.url().endsWith("/api/seckill") && sent.push(request.headers()));
  await page.goto(`/en/sales/${sale.id}`);
  await expect(button(page, "Buy now")).toBeEnabled();
  await context.setOffline(true);
  await button(page, "Buy now").click();
  await expect(page.getByRole("status")).toContainText("You seem to be offline");
  await context.clearCookies();
  await page.goto("about:blank");
  await context.setOffline(false);
  const sentOffline = sent.length;

  await logIn(page, shopper);
  await page.goto(`/en/sales/${sale.id}`);
  await expect(page.getByRole("status")).toContainText("We found no order", { timeout: 15_000 });
  expect(sent).toHaveLength(sentOffline);
  expect(await liveOrders(sale.id)).toEqual([]);

  await button(page, "Try again").click();
  await expect(page.getByRole("status")).toContainText("You got it!");
  expect(sent.at(-1)).toMatchObject({
    "idempotency-key": sent[0]?.["idempotency-key"],
    "idempotency-retry": "1",
  });
});

test("a winner whose browser resends the click by itself, and is refused, still sees the order", async ({
  page,
  shop,
  shopper,
  makeSale,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 409/);
  const sale = await makeSale({ stock: 1 });
  await page.route("/api/seckill", async (route) => {
    await route.fetch();
    await until(async () => (await live(shop.url(), sale.id)).items[0]?.available === 0);
    await route.continue();
  });
  await page.goto(`/en/sales/${sale.id}`);
  const refusal = page.waitForResponse("/api/seckill");
  await button(page, "Buy now").click();
  expect((await refusal).status()).toBe(409);

  await expect(page.getByRole("status")).toContainText("You got it!", { timeout: 15_000 });
  expect(await liveOrders(sale.id)).toMatchObject([{ userId: shopper.id }]);
});

test("after BUSY and RATE_LIMITED the button retries with the same key", async ({
  page,
  shopper,
  makeSale,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of (503|429)/);
  const sale = await makeSale();
  const refusals = [
    { status: 503, json: { code: "BUSY" }, headers: { "retry-after": "1" } },
    { status: 429, json: { code: "RATE_LIMITED" } },
  ];
  const sent: Record<string, string>[] = [];
  await page.route("/api/seckill", (route) => {
    const refusal = refusals[sent.push(route.request().headers()) - 1];
    return refusal ? route.fulfill(refusal) : route.continue();
  });
  await page.goto(`/en/sales/${sale.id}`);
  await button(page, "Buy now").click();
  await expect(page.getByRole("status")).toContainText("You got it!");
  expect(new Set(sent.map((headers) => headers["idempotency-key"])).size).toBe(1);
  expect(sent.map((headers) => headers["idempotency-retry"])).toEqual([undefined, "1", "1"]);
  expect(await liveOrders(sale.id)).toMatchObject([{ userId: shopper.id }]);
});

test("a size is picked and bought by keyboard alone, and the pick outlasts a reload", async ({
  page,
  shop,
  shopper,
  makeSale,
}) => {
  const sale = await makeSale({ sizes: ["S", "M", "L"], stock: 2, limit: 3 });
  await buy(shop.url(), await makeShopper(), { ...sale, quantity: 2 });
  await page.goto(`/en/sales/${sale.id}/${sale.listingId}`);
  await expect(button(page, "Choose an option")).toBeEnabled();
  await button(page, "Choose an option").press("Enter");
  await expect(page.getByRole("radio", { name: /^S.*All held/ })).toBeFocused();
  await page.keyboard.press("Space");
  await expect(button(page, "All held")).toBeDisabled();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Tab");
  await page.keyboard.press("2");

  await page.reload();
  await expect(page.getByRole("radio", { name: "M", exact: true })).toBeChecked();
  await expect(page.getByText("$39.98")).toBeVisible();
  await expect(button(page, "Buy now")).toBeEnabled();
  await page.getByLabel("Quantity").press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toContainText("You got it!");
  // Though the limit allows one more, another press orders nothing.
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/en/checkout/${sale.id}`);
  await expect(page.getByText("M · Quantity 2")).toBeVisible();
  const mine = (await liveOrders(sale.id)).filter((order) => order.userId === shopper.id);
  expect(mine).toMatchObject([{ itemId: BigInt(sale.itemIds[1] as number), quantity: 2 }]);
});

test("a price that changed unseen is refused, shown, and then charged", async ({
  page,
  shopper: _,
  makeSale,
}) => {
  const sale = await makeSale();
  await page.route(/\/live$/, () => {});
  await page.goto(`/en/sales/${sale.id}`);
  await expect(button(page, "Buy now")).toBeEnabled();
  const listings = sale.listings.map((listing) => ({
    ...listing,
    items: listing.items.map((item) => ({ ...item, priceMinor: 2999 })),
  }));
  edited(await updateSale(sale.id, (current) => ({ ...current, listings }), "test"));
  await button(page, "Buy now").click();
  await expect(page.getByRole("status")).toContainText("The price has just changed");
  await expect(page.getByText("$29.99")).toHaveCount(2);
  await button(page, "Buy now").click();
  await expect(page.getByRole("status")).toContainText("You got it!");
  expect(await liveOrders(sale.id)).toMatchObject([{ unitPriceMinor: 2999 }]);
});

test("an open page follows a new rule, an invitation, a pause, a reopening and a block", async ({
  page,
  shopper,
  makeSale,
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 403/);
  const status = page.getByRole("status");
  const sale = await makeSale();
  const edit = async (change: object) =>
    edited(await updateSale(sale.id, (current) => ({ ...current, ...change }), "test"));
  const revise = (data: object) =>
    reviseAccount(shopper.id, (tx) => tx.user.updateMany({ where: { id: shopper.id }, data }));
  const comeBack = () => page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await revise({ emailVerified: false });
  await translatePages(page);
  await page.goto(`/en/sales/${sale.id}`);
  await expect(button(page, "Buy now")).toBeEnabled();

  await edit({ rules: [{ kind: "country", value: "IS" }] });
  await expect(status).toContainText("ships only to Iceland");
  await edit({ rules: [{ kind: "allowList", value: "other@demo.example" }] });
  await expect(status).toContainText("invited shoppers");
  await edit({
    rules: [
      { kind: "allowList", value: shopper.email },
      { kind: "verifiedEmail", value: "true" },
    ],
  });
  await expect(status).toContainText("needs a verified email");
  const refusal = page.waitForResponse("/api/seckill");
  await button(page, "Buy now").click();
  await refusal;
  await expect(button(page, "Buy now")).toBeEnabled();
  await expect(status).toContainText("needs a verified email");
  await revise({ emailVerified: true });
  await comeBack();
  await expect(status).toBeEmpty();

  await page.route("/api/seckill", async (route) => {
    edited(await setSaleEnabled(sale.id, false, "test"));
    await route.continue();
  });
  await button(page, "Buy now").click();
  await expect(button(page, "Paused")).toBeDisabled();
  await expect(status).toContainText("paused this sale. Nothing was ordered");
  edited(await setSaleEnabled(sale.id, true, "test"));
  await expect(status).toBeEmpty();

  edited(await endSale(sale.id, "test"));
  await expect(button(page, "Sale ended")).toBeDisabled();
  await revise({ blocked: true });
  await edit({ endTime: Date.now() + 600_000 });
  await expect(status).toContainText("Your account can't place orders");
  expect(await liveOrders(sale.id)).toEqual([]);
});
