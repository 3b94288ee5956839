import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { aptDistribution, unpackPackages } from "@/lib/local/debian";

const PROGRAMS = { mysqld: "usr/sbin/mysqld", "valkey-server": "usr/bin/valkey-server" };

/** The mirror from which this machine gets its own release. */
function debianMirror(): string | undefined {
  const codename = /^VERSION_CODENAME=(\w+)/m.exec(readFileSync("/etc/os-release", "utf8"))?.[1];
  const list = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)", `Release: ${codename}`];
  return execFileSync("apt-get", list, { encoding: "utf8" }).split("\n")[0];
}

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Unpacks Oracle's MySQL and Valkey from Debian unstable, and returns a folder to put first on the PATH. */
export async function unpackOracleAndValkey(): Promise<string> {
  const mirror = (await aptDistribution())?.startsWith("debian-") && debianMirror();
  if (!mirror)
    throw new Error(
      "This needs Debian. Elsewhere, put mysqld and valkey-server first on the PATH, and run npm test.",
    );
  const { root, env } = await unpackPackages(["mysql-server-core", "valkey-server"], console.error, {
    name: "debian-sid",
    source: `deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} sid main`,
  });
  // They need their own release's C library, and so its loader.
  const libraries = env.LD_LIBRARY_PATH as string;
  const [loader] = libraries.split(":").flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.startsWith("ld-linux"))
      .map((name) => join(folder, name)),
  );
  // Beside bin and sbin, because a server's own files are looked for from the folder above its program.
  const folder = join(root, "usr/launchers");
  mkdirSync(folder, { recursive: true });
  for (const [name, path] of Object.entries(PROGRAMS)) {
    const command = [loader as string, "--library-path", libraries, join(root, path)].map(quoted).join(" ");
    writeFileSync(join(folder, name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  }
  return folder;
}
