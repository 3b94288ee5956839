// These scripts run before anything is installed, so they use Node alone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

/** What an installed package has beside it. Whatever else the code imports is built into it. */
export const DEPENDENCIES = Object.keys(
  JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies,
);

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", SCARF_ANALYTICS: "false" };

/**
 * Progress goes to standard error: standard output belongs to the commands' results.
 * @param {string} line
 * @returns {void}
 */
export function say(line) {
  console.error(`• ${line}`);
}

/**
 * Runs a program in the root, and exits if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...NO_TELEMETRY, ...env },
  });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} name a program of an installed package
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
export function runTool(name, args, env) {
  run(join(ROOT, "node_modules", ".bin", name), args, env);
}

/** @returns {void} */
export function installIfStale() {
  const stamp = join(ROOT, "node_modules", ".seckill-installed");
  const wanted = createHash("sha256")
    .update(readFileSync(join(ROOT, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  say("Installing packages (about a minute)");
  // Every package ships its binaries ready-made; their install scripts would only download and report.
  // A dry run would be inherited from `npm pack --dry-run`.
  const flags = ["--include=dev", "--ignore-scripts", "--no-dry-run", "--no-audit", "--no-fund"];
  run("npm", ["ci", ...flags, "--loglevel=error"]);
  writeFileSync(stamp, wanted);
}
