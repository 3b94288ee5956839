import type { IncomingHttpHeaders, IncomingMessage } from "node:http";

/** In a worker of `npm run dev`. Every worker's NODE_ENV is set by startWorkers, never by the operator. */
export const IS_DEV = process.env.NODE_ENV === "development";

/** These name the websocket stream that a page waits for before it shows a new render. */
export function hotReloadHeaders({ headers }: IncomingMessage): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => /^x-nextjs-.*request-id$/.test(name)));
}
