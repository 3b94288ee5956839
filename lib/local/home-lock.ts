import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdir, rename, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const ANSWER_TIMEOUT_MS = 2000;

export type ServerUrls = { databaseUrl?: string; redisUrl?: string };

/** What a process says of itself. It has no `role` while it only tries for the lock, or does not answer. */
export type Holder = { role?: "shop" | "command"; pid?: number; urls?: ServerUrls };

export type HomeLock = { announce(holder: Holder): void; release(): Promise<void> };

/**
 * Tries once for the lock of a folder. Each contender listens on a socket of its own and then calls the
 * others, so of two at least one sees the other. A dead process's socket refuses, so no lock goes stale.
 */
export async function tryLock(folder: string): Promise<{ lock: HomeLock } | { rival: Holder }> {
  let self: Holder = {};
  const server = createServer((socket) => socket.on("error", () => {}).end(JSON.stringify(self)));
  const name = randomBytes(6).toString("hex");
  const path = join(folder, `${name}.lock`);
  // It takes its real name only once it listens, or a rival could take it for dead.
  await once(server.listen(join(folder, `${name}.new`)), "listening");
  await rename(join(folder, `${name}.new`), path);
  const release = async () => {
    await rm(path, { force: true });
    server.close();
  };

  const others = (await readdir(folder)).filter(
    (other) => /^[0-9a-f]{12}\.lock$/.test(other) && other !== `${name}.lock`,
  );
  const answers = await Promise.all(others.map((other) => ask(join(folder, other))));
  const rivals = answers.filter((answer) => answer !== undefined);
  if (rivals.length > 0) {
    await release();
    return { rival: rivals.find((rival) => rival.role) ?? {} };
  }
  const announce = (holder: Holder) => {
    self = holder;
  };
  return { lock: { announce, release } };
}

async function ask(path: string): Promise<Holder | undefined> {
  try {
    return JSON.parse(await text(connect({ path, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) })));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ECONNREFUSED" && code !== "ENOENT") return {};
    await rm(path, { force: true });
    return undefined;
  }
}
