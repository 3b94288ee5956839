import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { OperatorError } from "@/lib/base/operator-error";
import { aptDistribution, unpackPackages } from "./debian";

/** Run `path` with `env` laid over the process's own environment. */
export type Program = { path: string; env: Record<string, string> };

const PROGRAMS = {
  mysql: { commands: ["mariadbd", "mysqld"], apt: "mariadb-server", brew: "mariadb", dnf: "mariadb-server" },
  redis: { commands: ["redis-server", "valkey-server"], apt: "redis-server", brew: "redis", dnf: "valkey" },
  nginx: { commands: ["nginx"], apt: "nginx", brew: "nginx", dnf: "nginx" },
  wrk: { commands: ["wrk"], apt: "wrk", brew: "wrk", dnf: "wrk" },
};
type Recipe = (typeof PROGRAMS)[keyof typeof PROGRAMS];

// Servers are often installed outside an ordinary user's PATH; so are Homebrew's versioned formulae.
const USUAL_FOLDERS = [
  "/usr/sbin",
  "/usr/libexec",
  ...["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"].flatMap((prefix) =>
    ["bin", "sbin", "opt/mysql@8.4/bin", "opt/mariadb@11.4/bin", "opt/mariadb@10.11/bin"].map((folder) =>
      join(prefix, folder),
    ),
  ),
];

/** The installed program, or else the distribution's package unpacked into the cache, or else Homebrew's. */
export async function findProgram(
  name: keyof typeof PROGRAMS,
  report: (line: string) => void,
): Promise<Program> {
  const recipe = PROGRAMS[name];
  const installed = findInstalled(recipe.commands);
  if (installed && !isConfined(installed)) return { path: installed, env: {} };

  if (await aptDistribution()) {
    const { root, env } = await unpackPackages([recipe.apt], report);
    const path = findIn([join(root, "usr/sbin"), join(root, "usr/bin")], recipe.commands);
    if (path) return { path, env };
    throw new OperatorError(`${root} has no ${recipe.commands[0]}. Delete that folder and try again.`);
  }

  if (process.platform === "darwin") await offerHomebrew(recipe);
  const path = findInstalled(recipe.commands);
  if (path) return { path, env: {} };
  throw new OperatorError(`${recipe.commands.join(" or ")} is not installed. ${installAdvice(recipe)}`);
}

export function findInstalled(commands: string[]): string | undefined {
  return findIn([...(process.env.PATH ?? "").split(delimiter).filter(Boolean), ...USUAL_FOLDERS], commands);
}

export function findIn(folders: string[], commands: string[]): string | undefined {
  return folders.flatMap((folder) => commands.map((command) => resolve(folder, command))).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

// Ubuntu's AppArmor profile lets its mysqld open only the system's own data. An unpacked server has no profile.
function isConfined(path: string): boolean {
  const profile = join("/etc/apparmor.d", realpathSync(path).slice(1).replaceAll("/", "."));
  return existsSync(profile) && /^[^#\n]*\{/m.test(readFileSync(profile, "utf8"));
}

async function offerHomebrew(recipe: Recipe): Promise<void> {
  const brew = findInstalled(["brew"]);
  if (!brew || !process.stdin.isTTY || !process.stdout.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal
    .question(`${recipe.brew} is not installed. Run "brew install ${recipe.brew}" now? [Y/n] `)
    .finally(() => terminal.close());
  if (/^(y|yes)?$/i.test(answer.trim())) spawnSync(brew, ["install", recipe.brew], { stdio: "inherit" });
}

function installAdvice(recipe: Recipe): string {
  if (process.platform === "win32") return "Run the shop inside WSL: wsl --install";
  const commands = {
    dnf: `sudo dnf install ${recipe.dnf}`,
    pacman: `sudo pacman -S ${recipe.brew}`,
    zypper: `sudo zypper install ${recipe.brew}`,
    apk: `sudo apk add ${recipe.brew}`,
    brew: `brew install ${recipe.brew}`,
  };
  const command = Object.entries(commands).find(([manager]) => findInstalled([manager]))?.[1];
  return command ? `Run: ${command}` : `Install Homebrew (https://brew.sh), then run: ${commands.brew}`;
}
