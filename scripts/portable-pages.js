// Next.js builds for the folder it runs in, and for one owner. This makes its output fit to hand to anybody.
import { readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { DEPENDENCIES, ROOT } from "./tools.js";

const PAGES = join(ROOT, ".next");
const LINKS = join(PAGES, "node_modules");

/**
 * @param {string} file
 * @param {(text: string) => string} change
 * @returns {void}
 */
function rewrite(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

/**
 * Turbopack imports a package as NAME-HASH, through a symbolic link that npm would not pack.
 * @returns {void}
 */
function importPackagesByName() {
  const aliases = readdirSync(LINKS)
    .flatMap((entry) =>
      entry.startsWith("@") ? readdirSync(join(LINKS, entry)).map((name) => `${entry}/${name}`) : [entry],
    )
    .map((alias) => {
      const name = relative(realpathSync(join(ROOT, "node_modules")), realpathSync(join(LINKS, alias)));
      if (!DEPENDENCIES.includes(name)) throw new Error(`The pages load ${name}: add it to dependencies.`);
      return { alias, name };
    });
  for (const path of readdirSync(join(PAGES, "server"), { recursive: true, encoding: "utf8" })) {
    if (!path.endsWith(".js")) continue;
    rewrite(join(PAGES, "server", path), (code) =>
      aliases.reduce((text, { alias, name }) => text.replaceAll(alias, name), code),
    );
  }
  rmSync(LINKS, { recursive: true });
}

/** @returns {void} */
function removeKeys() {
  // The shop derives the actions' key from its own secret when it starts.
  const actions = join(PAGES, "server/server-reference-manifest");
  const { encryptionKey } = JSON.parse(readFileSync(`${actions}.json`, "utf8"));
  for (const file of [`${actions}.json`, `${actions}.js`]) {
    rewrite(file, (text) => text.replaceAll(encryptionKey, ""));
  }
  // These unlock draft mode and revalidation, which the shop does not use. No header or cookie equals false.
  for (const file of ["prerender-manifest.json", "server/preview-props.json"]) {
    rewrite(join(PAGES, file), (text) => text.replace(/("previewMode\w+":\s*)"\w+"/g, "$1false"));
  }
}

/** @returns {void} */
export function makePagesPortable() {
  importPackagesByName();
  removeKeys();
  rewrite(join(PAGES, "required-server-files.json"), (text) => text.replaceAll(`"${ROOT}`, '".'));
}
