import { createHash } from "node:crypto";
import { type IncomingMessage, type RequestOptions, request as send } from "node:http";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";
import type { Reply } from "@/lib/api/http";
import { LOCALES } from "@/lib/i18n/locales";
import { publicUrl } from "@/lib/platform/config";
import { snapshotPolledAt } from "@/lib/sales/snapshot";
import { contentSecurityPolicy, inlineScriptHashes, securityHeaders } from "./security-headers";
import { POLLED_AT_HEADER } from "./state";

// Public pages are the same bytes for everybody. Each is rendered for a request made here, which has no cookie
// or header of any visitor's, so nothing personal can enter the cache.

const FRESH_MS = 1000;
const RENDER_TIMEOUT_MS = 10_000;
/** A built file's name changes with its content. */
const BUILT_FILE = /^\/_next\/static(?:\/[\w~-][\w.~-]{0,99}){1,5}$/;
const BUILT_FILE_MS = 24 * 3600 * 1000;
const MAX_BYTES = 64 * 1024 * 1024;
const ID = "[1-9]\\d{0,9}";
const PUBLIC_PATH = new RegExp(
  `^/(?:${LOCALES.join("|")})(?:/sales/${ID}(?:/${ID}|/draw)?|/goods(?:/${ID})?)?$`,
);
/** The only part of a query that reaches a public page, so random queries neither fill the cache nor pass it. */
const PAGE_PARAMETER = /(?:^|&)page=([2-9]|[1-9]\d{1,2})(?:&|$)/;

type Page = { etag: string; plain: Reply; gzipped: Reply; unchanged: Reply };

/** The cache key of a request for a public page or a built file, and undefined for any other. */
export function publicPageKey(request: IncomingMessage, path: string, query: string): string | undefined {
  if (!PUBLIC_PATH.test(path)) return BUILT_FILE.test(path) ? path : undefined;
  const page = PAGE_PARAMETER.exec(query)?.[1];
  // One URL has two forms: HTML, and the RSC form in which Next.js's router asks for it.
  const parameters = [page && `page=${page}`, request.headers.rsc === "1" && "_rsc"].filter(Boolean);
  return parameters.length > 0 ? `${path}?${parameters.join("&")}` : path;
}

const CACHE_CONTROL = {
  html: "public, max-age=0, s-maxage=1",
  // A CDN that ignores Vary must never store the RSC form, where a browser would get it as the page.
  rsc: "private, no-cache",
  file: "public, max-age=31536000, immutable",
};

function formOf(key: string): keyof typeof CACHE_CONTROL {
  if (BUILT_FILE.test(key)) return "file";
  return key.endsWith("_rsc") ? "rsc" : "html";
}

async function toPage(rendered: IncomingMessage, form: keyof typeof CACHE_CONTROL): Promise<Page> {
  const body = await buffer(rendered);
  const status = rendered.statusCode ?? 500;
  // Its visitors get the busy page, and the next one a new render.
  if (status === 500) throw new Error("The page could not be rendered");
  const etag = `W/"${createHash("sha1").update(body).digest("base64url")}"`;
  const { location } = rendered.headers;
  const validators = Object.entries({
    etag,
    vary: "accept-encoding, rsc",
    "cache-control": status === 200 ? CACHE_CONTROL[form] : "private, no-cache",
  }).flat();
  const headers = Object.entries({
    "content-type": rendered.headers["content-type"] ?? "text/plain",
    ...(location && { location }),
    ...securityHeaders(contentSecurityPolicy(form === "html" ? inlineScriptHashes(body.toString()) : [])),
  }).flat();
  const withBody = (bytes: Buffer, ...more: string[]): Reply => ({
    status,
    headers: [...validators, ...headers, "content-length", String(bytes.length), ...more],
    body: bytes,
  });
  return {
    etag,
    plain: withBody(body),
    gzipped: withBody(await promisify(gzip)(body), "content-encoding", "gzip"),
    unchanged: { status: 304, headers: validators, body: "" },
  };
}

function replyFrom(page: Page, { headers }: IncomingMessage): Reply {
  if (page.plain.status === 200 && headers["if-none-match"]?.includes(page.etag)) return page.unchanged;
  return /\bgzip\b(?!;\s*q=0(?![.\d]*[1-9]))/.test(headers["accept-encoding"] ?? "")
    ? page.gzipped
    : page.plain;
}

export class PageCache {
  readonly #pages: LRUCache<string, Page>;

  constructor(renderer: { address: RequestOptions }) {
    const { host } = new URL(publicUrl());
    const fetchPage = (path: string): Promise<Page> =>
      new Promise((resolve, reject) => {
        const form = formOf(path);
        const options = {
          path,
          headers: { host, [POLLED_AT_HEADER]: snapshotPolledAt(), ...(form === "rsc" && { rsc: "1" }) },
          signal: AbortSignal.timeout(RENDER_TIMEOUT_MS),
        };
        send({ ...renderer.address, ...options }, (rendered) => toPage(rendered, form).then(resolve, reject))
          .on("error", reject)
          .end();
      });
    this.#pages = new LRUCache({
      max: 2000,
      maxSize: MAX_BYTES,
      sizeCalculation: (page) => page.plain.body.length + page.gzipped.body.length + 1,
      ttl: FRESH_MS,
      ignoreFetchAbort: true,
      async fetchMethod(key, _, { options }) {
        const page = await fetchPage(key);
        if (formOf(key) === "file" && page.plain.status === 200) options.ttl = BUILT_FILE_MS;
        return page;
      },
    });
  }

  fresh(key: string, request: IncomingMessage): Reply | undefined {
    const page = this.#pages.get(key);
    return page && replyFrom(page, request);
  }

  /** One render serves all who wait for it. */
  async render(key: string, request: IncomingMessage): Promise<Reply> {
    return replyFrom(await this.#pages.forceFetch(key), request);
  }
}
