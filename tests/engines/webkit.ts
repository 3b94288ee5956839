import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unpackPackages } from "@/lib/local/debian";
import { freePort } from "@/tests/support/program";
import { until } from "@/tests/support/sales";
import { ELEMENT, type Launch, STEP_TIMEOUT_MS } from "./engine";

const PACKAGES = ["webkit2gtk-driver", "xvfb"];

/**
 * WebKit and Xvfb look for their own files in folders that are compiled in. "././" is as long as "/usr", and
 * makes each a path from the working directory.
 */
function relocate(file: string, folder: string) {
  const bytes = readFileSync(file);
  const find = () => bytes.indexOf(`\0${folder}`);
  if (find() < 0) return;
  while (find() >= 0) bytes.write("././", find() + 1);
  writeFileSync(`${file}.${process.pid}`, bytes, { mode: 0o755 });
  renameSync(`${file}.${process.pid}`, file);
}

export const launchWebKit: Launch = async ({ home, proxyPort }) => {
  const unpacked = await unpackPackages(PACKAGES, console.error);
  const usr = join(unpacked.root, "usr");
  const lib = `lib/${readdirSync(join(usr, "lib")).find((name) => name.includes("-linux-gnu"))}`;
  const webkit = readdirSync(join(usr, lib)).find((name) => name.startsWith("webkit2gtk-")) as string;
  const library = readdirSync(join(usr, lib)).find((name) => name.startsWith(`lib${webkit}.so`)) as string;
  relocate(realpathSync(join(usr, lib, library)), `/usr/${lib}/${webkit}`);
  relocate(join(usr, "bin/Xvfb"), "/usr/bin\0");

  const env = {
    ...unpacked.env,
    HOME: home,
    PATH: `${usr}/bin:/usr/bin:/bin`,
    XDG_DATA_DIRS: `${usr}/share:/usr/share`,
  };
  const children: ChildProcess[] = [];
  const start = (program: string, args: string[], more = {}) => {
    const child = spawn(join(usr, "bin", program), args, {
      cwd: usr,
      env: { ...env, ...more },
      stdio: ["ignore", "pipe", "inherit"],
    });
    children.push(child);
    return child;
  };
  const stopChildren = () => {
    for (const child of children) child.kill();
  };
  process.once("exit", stopChildren);

  // Without -noreset it restarts whenever its last client leaves, and refuses one that comes just then.
  const screen = start("Xvfb", [
    "-noreset",
    "-displayfd",
    "1",
    "-nolisten",
    "tcp",
    "-screen",
    "0",
    "1280x1024x24",
  ]);
  const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(STEP_TIMEOUT_MS) });
  const port = await freePort();
  start("WebKitWebDriver", [`--port=${port}`], { DISPLAY: `:${Number(display)}` });

  async function command(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(2 * STEP_TIMEOUT_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  }

  await until(() => command("GET", "/status").catch(() => false), STEP_TIMEOUT_MS);
  const proxy = `127.0.0.1:${proxyPort}`;
  const { sessionId, capabilities } = await command("POST", "/session", {
    capabilities: {
      alwaysMatch: {
        proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: ["127.0.0.1"] },
        "webkitgtk:browserOptions": { binary: join(usr, lib, webkit, "MiniBrowser"), args: ["--automation"] },
      },
    },
  });
  const session = `/session/${sessionId}`;
  return {
    version: capabilities.browserVersion,
    open: (url) => command("POST", `${session}/url`, { url }),
    find: async (value) => (await command("POST", `${session}/element`, { using: "xpath", value }))[ELEMENT],
    type: (id, text) => command("POST", `${session}/element/${id}/value`, { text }),
    click: (id) => command("POST", `${session}/element/${id}/click`, {}),
    textOf: (id) => command("GET", `${session}/element/${id}/text`),
    stop: () => command("DELETE", session).finally(stopChildren),
  };
};
