import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "@/lib/local/programs";
import { packagePath } from "@/lib/platform/paths";
import { until } from "./sales";

export const HAS_IPV6 = Object.values(networkInterfaces())
  .flat()
  .some((own) => own?.address === "::1");

/** Runs deploy/nginx.conf with only its addresses and folder changed, and a header that names the instance. */
export async function startNginx(port: number, instancePorts: number[]) {
  // Started as root, nginx's workers run as nobody, who must be able to enter.
  const folder = await mkdtemp(join(tmpdir(), "seckill-nginx-"));
  await chmod(folder, 0o755);
  const config = (await readFile(packagePath("deploy", "nginx.conf"), "utf8"))
    .replaceAll("/tmp/nginx", folder)
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace(/listen \[::\]:8080(.*)/, HAS_IPV6 ? `listen [::1]:${port}$1` : "")
    .replace(/server app:3000 resolve(.*)/, (_, rest) =>
      instancePorts.map((own) => `server 127.0.0.1:${own}${rest}`).join("\n"),
    )
    .replace("add_header", "add_header X-Instance $upstream_addr always;\nadd_header");
  await writeFile(join(folder, "nginx.conf"), config);
  const { path, env } = await findProgram("nginx", console.error);
  const child = spawn(path, ["-e", "stderr", "-p", folder, "-c", "nginx.conf", "-g", "daemon off;"], {
    env: { ...process.env, ...env },
  });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const url = `http://127.0.0.1:${port}`;
  await until(() => {
    if (child.exitCode !== null) throw new Error(`nginx did not start: ${log}`);
    return fetch(`${url}/healthz`).catch(() => undefined);
  });
  return {
    url,
    async stop() {
      child.kill();
      await once(child, "exit");
      await rm(folder, { recursive: true });
    },
  };
}
