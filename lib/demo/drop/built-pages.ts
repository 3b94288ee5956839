import { readdirSync, readFileSync } from "node:fs";
import { once } from "@/lib/base/once";
import { packagePath } from "@/lib/platform/paths";

// What a browser learns by running a page's scripts, and the crowd reads from the build.

/** Scripts that no page names, because they are loaded when they are needed, each by a text that only it holds. */
const LATE_SCRIPTS = { loginDialog: '"noCookies"' };

const actionIds = once("actionIds", () => {
  const { node }: { node: Record<string, { exportedName: string }> } = JSON.parse(
    readFileSync(packagePath(".next", "server", "server-reference-manifest.json"), "utf8"),
  );
  return new Map(Object.entries(node).map(([id, { exportedName }]) => [exportedName, id]));
});

export function actionId(name: string): string {
  const id = actionIds().get(name);
  if (!id) throw new Error(`The pages have no ${name}`);
  return id;
}

const scriptPaths = new Map<string, string>();

export function lateScript(name: keyof typeof LATE_SCRIPTS): string {
  if (!scriptPaths.has(name)) {
    const folder = packagePath(".next", "static", "chunks");
    const file = readdirSync(folder).find(
      (file) => file.endsWith(".js") && readFileSync(`${folder}/${file}`).includes(LATE_SCRIPTS[name]),
    );
    if (!file) throw new Error(`The pages have no script for the ${name}`);
    scriptPaths.set(name, `/_next/static/chunks/${file}`);
  }
  return scriptPaths.get(name) as string;
}
