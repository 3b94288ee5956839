import { expect, type Page } from "@playwright/test";

/** Opens a public page once its cached copy, which may be a second old, has this text. */
export async function openShowing(page: Page, path: string, text: string) {
  await expect.poll(async () => (await page.request.get(path)).text()).toContain(`>${text}</`);
  await page.goto(path);
}
