import { closeSync, fdatasyncSync, openSync, readFileSync, writeSync } from "node:fs";
import { availableParallelism, machine, totalmem } from "node:os";
import { join } from "node:path";
import { median } from "./figures";

const TICKS_PER_SECOND = 100;

export function descendantsOf(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .filter(Boolean)
    .map(Number);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

export function cpuSeconds(pids: number[]): number {
  const ticks = pids.map((pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
    return Number(fields[11]) + Number(fields[12]);
  });
  return ticks.reduce((sum, own) => sum + own, 0) / TICKS_PER_SECOND;
}

/** Returns what to call later, to learn where the CPU went. `shopPids` are the primary's, the worker's and the pages'. */
export function watchCpu(shopPids: number[], storePids: number[]): () => string {
  const [, worker, pages] = shopPids;
  const [mysql, redis] = storePids;
  const users = Object.entries({ worker, pages, MySQL: mysql, Redis: redis, crowd: process.pid });
  const read = (): number[] => users.map(([, pid]) => cpuSeconds([pid as number]));
  const before = read();
  return () =>
    `CPU seconds: ${read()
      .map((after, index) => `${users[index]?.[0]} ${(after - (before[index] as number)).toFixed(1)}`)
      .join(", ")}`;
}

/** VmRSS is what a process holds now, VmHWM the most that it ever held. */
export function memoryMb(pid: number, field: "VmRSS" | "VmHWM"): number {
  return (
    (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) *
      1024) /
    1e6
  );
}

/** What each commit waits for. */
function flushMs(folder: string): number {
  const file = openSync(join(folder, "flush"), "w");
  const times = Array.from({ length: 200 }, () => {
    writeSync(file, Buffer.alloc(4096, 1), 0, 4096, 0);
    const start = performance.now();
    fdatasyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(times);
}

export function describeMachine(folder: string): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${availableParallelism()} ${machine()} cores, ${memory}, Node ${process.versions.node}, ${flushMs(folder).toFixed(2)} ms per disk flush`;
}
