import type { IncomingMessage, Server } from "node:http";
import { connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { Renderer } from "@/lib/server/pages/renderer";
import { stopRequested } from "./signals";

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
