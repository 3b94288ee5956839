import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OperatorError } from "@/lib/base/operator-error";

const RECORD = "process";
const KILL_AFTER_MS = 30_000;
const GIVE_UP_AFTER_MS = 40_000;

/** Notes which process works in the folder, so that a later start can tell it from another with its pid. */
export function recordProcess(folder: string, pid: number): void {
  writeFileSync(join(folder, RECORD), identify(folder, pid) ?? "");
}

/** Ends the process that an earlier, killed run left working in the folder, and waits until it is gone. */
export async function stopLeftover(folder: string): Promise<void> {
  const record = await readFile(join(folder, RECORD), "utf8").catch(() => "");
  const pid = Number.parseInt(record, 10);
  const startedAt = Date.now();
  let sent: NodeJS.Signals | undefined;
  while (pid > 1 && identify(folder, pid) === record) {
    const waitedMs = Date.now() - startedAt;
    if (waitedMs > GIVE_UP_AFTER_MS) {
      throw new OperatorError(`Process ${pid} still uses ${folder} and will not end. End it and try again.`);
    }
    const signal = waitedMs > KILL_AFTER_MS ? "SIGKILL" : "SIGTERM";
    if (signal !== sent) signalGroup(pid, signal);
    sent = signal;
    await sleep(50);
  }
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // It ended by itself just now.
  }
}

// The inode is there so that a copy of the folder does not claim the original's server.
function identify(folder: string, pid: number): string | undefined {
  const birth = birthOf(pid);
  return birth && `${pid} ${statSync(folder).ino} ${birth}`;
}

/** When a running process began. A pid gets reused; a pid with its birth does not. */
function birthOf(pid: number): string | undefined {
  if (process.platform !== "linux") {
    const env = { ...process.env, TZ: "UTC", LC_ALL: "C" };
    const ps = spawnSync("ps", ["-o", "lstart=", "-p", String(pid)], { env });
    return ps.stdout.toString().trim() || undefined;
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const [state, threads, startTicks] = [fields[0], fields[17], fields[19]];
    if (state === "Z" && threads === "1") return undefined;
    return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${startTicks}`;
  } catch {
    return undefined;
  }
}
