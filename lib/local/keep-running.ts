import { setTimeout as sleep } from "node:timers/promises";
import type { LocalServer } from "./server-process";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;

export type KeptServer = { url: string; stop(): Promise<void> };

/** Starts a server, and starts it again whenever it ends, until it is stopped. */
export async function keepRunning(
  name: string,
  start: () => Promise<LocalServer>,
  report: (line: string) => void,
): Promise<KeptServer> {
  let server = await start();
  const stopping = new AbortController();
  const { signal } = stopping;
  let restarted = Promise.resolve();

  function watch(): void {
    void server.exited.then(() => {
      if (!signal.aborted) restarted = restart();
    });
  }

  async function restart(): Promise<void> {
    report(`${name} ended unexpectedly. Starting it again.`);
    for (let pauseMs = FIRST_PAUSE_MS; !signal.aborted; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      try {
        await sleep(pauseMs, undefined, { signal });
        server = await start();
        report(`${name} is running again.`);
        return watch();
      } catch (error) {
        if (!signal.aborted) report((error as Error).message);
      }
    }
  }

  watch();
  return {
    url: server.url,
    async stop() {
      stopping.abort();
      await restarted;
      await server.stop();
    },
  };
}
