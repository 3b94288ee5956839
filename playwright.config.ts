import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./tests/support/servers.ts",
  // The specs share one shop, and a second browser beside it would upset their timing on a small machine.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: { locale: "en-US", actionTimeout: 15_000, screenshot: "only-on-failure" },
});
