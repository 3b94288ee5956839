import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { SETTING_NAMES } from "@/lib/platform/config";
import { packagePath } from "@/lib/platform/paths";

export type Env = Record<string, string | undefined>;

/** Below the ports of outgoing connections, which could take it before its server listens, and apart from other lanes'. */
export async function freePort(): Promise<number> {
  const port = 12_000 + 4000 * Number(process.env.VITEST_POOL_ID ?? 0) + randomInt(4000);
  const server = createServer().listen(port, "127.0.0.1");
  if (!(await once(server, "listening").catch(() => false))) return freePort();
  await once(server.close(), "close");
  return port;
}

/** Runs the built program with these settings and no others. */
function spawnSeckill(args: string[], env: Env) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !SETTING_NAMES.includes(name) && name !== "NODE_ENV",
  );
  const child = spawn(process.execPath, [packagePath("bin", "seckill.js"), ...args], {
    env: { ...Object.fromEntries(inherited), ...env } as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const exited = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }));
  return { child, output, exited };
}

export function seckill(args: string[], env: Env) {
  return spawnSeckill(args, env).exited;
}

export type Instance = Awaited<ReturnType<typeof startInstance>>;

/** `seckill start`, on a free port unless `env` names one. Resolves once the shop is open. */
export async function startInstance(env: Env, args: string[] = []) {
  const port = Number(env.PORT ?? (await freePort()));
  const { child, output, exited } = spawnSeckill(["start", ...args], {
    WORKERS: "1",
    ...env,
    PORT: String(port),
  });
  await new Promise<void>((resolve, reject) => {
    child.stdout.on("data", () => output.stdout.includes(" is open at ") && resolve());
    exited.then(({ stderr }) => reject(new Error(`The shop did not start:\n${stderr}`)));
  });
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    pid: child.pid as number,
    output,
    exited,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
