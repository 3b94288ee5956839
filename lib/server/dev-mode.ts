import type { IncomingHttpHeaders, IncomingMessage, Server } from "node:http";
import { connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { Renderer } from "./renderer";
import { stopRequested } from "./signals";

/** In a worker of `npm run dev`. Every worker's NODE_ENV is set by startWorkers, never by the operator. */
export const IS_DEV = process.env.NODE_ENV === "development";

/** Lets browsers open the websocket on which Next.js tells them of changes. */
export function allowHotReload(server: Server, renderer: Renderer): void {
  const stopping = stopRequested();
  server.on("upgrade", ({ url, headers }: IncomingMessage, browser: Duplex) => {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const pages = connect(renderer.address.socketPath as string);
    pages.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(browser, pages, browser, () => {});
    stopping.then(() => browser.destroy());
  });
}

/** These name the websocket stream that a page waits for before it shows a new render. */
export function hotReloadHeaders({ headers }: IncomingMessage): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => /^x-nextjs-.*request-id$/.test(name)));
}
