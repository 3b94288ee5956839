import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { privateFolder, socketFolder } from "./folders";
import { stopLeftover } from "./leftover";
import { findProgram } from "./programs";
import { type LocalServer, launch, untilReady } from "./server-process";

/**
 * Starts one Redis on the data in `folder`. Nothing restarts it.
 * `args` come last and so override the settings here, as in `["--port", "7000", "--bind", "127.0.0.1"]`.
 */
export async function startRedis(options: {
  folder: string;
  report: (line: string) => void;
  args?: string[];
}): Promise<LocalServer> {
  const folder = await privateFolder(options.folder);
  const program = await findProgram("redis", options.report);
  await stopLeftover(folder);

  const socketPath = join(await socketFolder(folder), "redis.sock");
  const settings = {
    port: "0",
    unixsocket: socketPath,
    unixsocketperm: "700",
    dir: folder,
    appendonly: "yes",
    appendfsync: "everysec",
    save: "",
    "maxmemory-policy": "noeviction",
  };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  const server = await launch(program, [...args, ...(options.args ?? [])], folder);
  await untilReady(server, { name: "Redis", folder, probe: () => ping(socketPath) });
  return { ...server, url: `redis://localhost?socket=${encodeURIComponent(socketPath)}` };
}

async function ping(socketPath: string): Promise<void> {
  const socket = connect(socketPath);
  try {
    socket.write("PING\r\n");
    const [reply] = await once(socket, "data", { signal: AbortSignal.timeout(2000) });
    // Any other answer, a demand for a password included, comes from a server that is ready.
    if (String(reply).startsWith("-LOADING")) throw new Error("still loading its data");
  } finally {
    socket.destroy();
  }
}
