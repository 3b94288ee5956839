import type { Page } from "@playwright/test";
import { reviseAccount } from "@/lib/accounts/sessions/sessions";
import { makeShopper, type TestShopper } from "@/tests/support/shoppers";

/** Logs the page's browser in without the form. Browsers share a host's cookies between its ports. */
export async function logIn(page: Page, { cookie }: Pick<TestShopper, "cookie">) {
  const at = cookie.indexOf("=");
  await page.context().addCookies([
    {
      name: cookie.slice(0, at),
      value: cookie.slice(at + 1),
      domain: "127.0.0.1",
      path: "/",
      httpOnly: true,
      sameSite: "Lax",
    },
  ]);
}

export async function makeAdmin() {
  const admin = await makeShopper();
  await reviseAccount(admin.id, (tx) =>
    tx.user.updateMany({ where: { id: admin.id }, data: { role: "admin" } }),
  );
  return admin;
}
