// Debian has no geckodriver, and Playwright drives only newer builds. So this speaks Firefox's own form of WebDriver,
// Marionette, whose messages are JSON after their length and a colon.
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { unpackPackages } from "@/lib/local/debian";
import { freePort } from "@/tests/support/program";
import { until } from "@/tests/support/sales";
import { ELEMENT, type Launch, STEP_TIMEOUT_MS } from "./engine";

async function* messagesOf(socket: Socket) {
  let unread = Buffer.alloc(0);
  for await (const [chunk] of on(socket, "data", { close: ["close"] })) {
    unread = Buffer.concat([unread, chunk]);
    // Each message answers a command, so no second one follows it.
    const start = unread.indexOf(":") + 1;
    if (start === 0 || unread.length < start + Number.parseInt(unread.toString("latin1", 0, start), 10))
      continue;
    yield JSON.parse(unread.toString("utf8", start));
    unread = Buffer.alloc(0);
  }
  throw new Error("Firefox has ended");
}

export const launchFirefox: Launch = async ({ home, proxyPort }) => {
  const { root, env } = await unpackPackages(["firefox-esr"], console.error);
  const port = await freePort();
  const preferences = Object.entries({
    "marionette.port": port,
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": proxyPort,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": proxyPort,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
  }).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  writeFileSync(join(home, "user.js"), preferences.join("\n"));
  const firefox = spawn(
    join(root, "usr/lib/firefox-esr/firefox-esr"),
    ["--headless", "--marionette", "--profile", home],
    {
      env: { ...env, HOME: home },
      stdio: ["ignore", "ignore", "inherit"],
    },
  );
  const exited = once(firefox, "exit");
  process.once("exit", () => firefox.kill());

  const socket = await until(() => {
    const attempt = connect(port, "127.0.0.1");
    return once(attempt, "connect").then(
      () => attempt,
      () => undefined,
    );
  }, 2 * STEP_TIMEOUT_MS);
  const messages = messagesOf(socket);
  // Its greeting.
  await messages.next();

  async function command(name: string, parameters: object) {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${message}: ${error.error} ${error.message}`);
    return result;
  }

  const { capabilities } = await command("NewSession", {});
  return {
    version: capabilities.browserVersion,
    open: (url) => command("Navigate", { url }),
    find: async (value) => (await command("FindElement", { using: "xpath", value })).value[ELEMENT],
    type: (id, text) => command("ElementSendKeys", { id, text }),
    click: (id) => command("ElementClick", { id }),
    textOf: async (id) => (await command("GetElementText", { id })).value,
    stop: () => {
      socket.destroy();
      firefox.kill();
      return exited;
    },
  };
};
