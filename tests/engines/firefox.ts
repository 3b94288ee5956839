import { join } from "node:path";
import { firefox } from "@playwright/test";
import { unpackPackages } from "@/lib/local/debian";
import { type Launch, STEP_TIMEOUT_MS } from "./engine";

export const launchFirefox: Launch = async ({ home, proxyPort }) => {
  const { root, env } = await unpackPackages(["firefox-esr"], console.error);
  const browser = await firefox.launch({
    // An ordinary Firefox over WebDriver BiDi, in place of Playwright's own build.
    channel: "moz-firefox",
    executablePath: join(root, "usr/lib/firefox-esr/firefox-esr"),
    env: { ...env, HOME: home },
    firefoxUserPrefs: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxyPort,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxyPort,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.dns.disabled": true,
    },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(STEP_TIMEOUT_MS);
  return {
    version: browser.version(),
    open: (url) => page.goto(url),
    type: (xpath, text) => page.locator(xpath).fill(text),
    click: (xpath) => page.locator(xpath).click(),
    waitFor: (xpath) => page.locator(xpath).waitFor(),
    text: () => page.locator("body").innerText(),
    stop: () => browser.close(),
  };
};
