import { hash } from "node:crypto";
import { chmod, lstat, mkdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { OperatorError } from "@/lib/base/operator-error";

// A socket's whole path may be 103 bytes on a Mac, and our sockets' names take up to 20.
const MAX_SOCKET_FOLDER_BYTES = 80;

/** Makes the folder if need be, closes it to other users, and returns its real path. */
export async function privateFolder(path: string): Promise<string> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new OperatorError(`Cannot use ${path} as a folder: ${(error as Error).message}`);
  }
  const real = await realpath(path);
  await closeToOthers(real);
  return real;
}

/** Where the sockets of a private folder go: in it, or under /tmp when its path is too long for a socket. */
export async function socketFolder(folder: string): Promise<string> {
  if (Buffer.byteLength(folder) <= MAX_SOCKET_FOLDER_BYTES) return folder;
  // Not TMPDIR: it can be long too, and every process must arrive at the same place.
  const digest = hash("sha256", folder).slice(0, 24);
  const short = join("/tmp", `seckill-${digest}`);
  await mkdir(short, { recursive: true, mode: 0o700 });
  await closeToOthers(short);
  return short;
}

async function closeToOthers(path: string): Promise<void> {
  const stats = await lstat(path);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.()) {
    throw new OperatorError(
      `${path} is not a folder of your own (its owner is user ${stats.uid}). Run this as its owner, or use another SECKILL_HOME.`,
    );
  }
  await chmod(path, 0o700);
}
