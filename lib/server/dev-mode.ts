import type { IncomingHttpHeaders, IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import type { UpgradeHandler } from "next/dist/server/next.js";
import { stopRequested } from "./signals";

/** In a worker of `npm run dev`. Every worker's NODE_ENV is set by startWorkers, never by the operator. */
export const IS_DEV = process.env.NODE_ENV === "development";

/** Lets browsers open the websocket on which Next.js tells them of changes. */
export function allowHotReload(server: Server, nextApp: object): void {
  // Not getUpgradeHandler(), which passes by the part of Next.js that does hot reload.
  const { upgradeHandler } = nextApp as { upgradeHandler: UpgradeHandler };
  const stopping = stopRequested();
  server.on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    stopping.then(() => socket.destroy());
    upgradeHandler(request, socket, head);
  });
}

/** These name the websocket stream that a page waits for before it shows a new render. */
export function hotReloadHeaders({ headers }: IncomingMessage): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => /^x-nextjs-.*request-id$/.test(name)));
}
