import { newEmail } from "@/tests/support/codes";
import { startOpenId } from "@/tests/support/openid";
import { expect, test } from "./support/test";

test("a shopper declines at the provider, tries again, and returns to where they were going", async ({
  page,
  freshShop,
}) => {
  const provider = await startOpenId();
  try {
    const shop = await freshShop({ env: provider.env });
    provider.serve(shop.url());
    const email = newEmail();
    const toProvider = page.getByRole("link", { name: /Example ID/ });

    await page.goto(`${shop.url()}/en/login?next=/en/account`);
    await toProvider.click();
    await page.getByRole("link", { name: "Deny" }).click();
    await expect(page).toHaveURL(/\/en\/login\?problem=openIdCancelled/);

    await toProvider.click();
    await page.getByLabel("Who").fill(provider.person({ email, email_verified: true }));
    await page.getByRole("button", { name: "Allow" }).click();
    await expect(page).toHaveURL(`${shop.url()}/en/account`);
    await expect(page.getByRole("main")).toContainText(email);
  } finally {
    await provider.stop();
  }
});
