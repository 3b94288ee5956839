import { randomInt } from "node:crypto";
import { Agent, type IncomingHttpHeaders, type OutgoingHttpHeaders, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import type { Traffic } from "./traffic";

const SILENCE_MS = 60_000;
const MAX_SENDS = 12;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 4000;
const NAMED_FILE = /\/(?:_next\/static|images)\/[\w.~/-]+\.(?:js|css|webp|woff2)\b|\/icon\.svg/g;
/** Only a browser without modules loads this one. */
const FALLBACK_SCRIPT = /<script[^>]* noModule[^>]*>/gi;

/** Status 0 means that no answer came. */
export type Answer = { status: number; headers: IncomingHttpHeaders; body: Buffer };

type Call = { path: string; headers?: OutgoingHttpHeaders; body?: string; unread?: true };

/** From a random start, so that one crowd does not use up the hourly limits of the next. */
let addresses = randomInt(2 ** 21);

/** Linux answers on all of 127.0.0.0/8. */
function newAddress(): string {
  const number = addresses++;
  return `127.${2 + ((number >> 15) % 250)}.${(number >> 7) & 255}.${1 + (number & 127)}`;
}

/** As the pages spread their waits. */
export function withJitter(ms: number): number {
  return ms * (0.8 + Math.random() * 0.4);
}

export function textOf({ headers, body }: Answer): string {
  return (headers["content-encoding"] === "gzip" ? gunzipSync(body) : body).toString();
}

/** A page is read once for the whole crowd, which shares the cores with the shop. */
function filesNamedBy(page: Answer, { filesByEtag }: Traffic): string[] {
  const { etag } = page.headers;
  const files = (etag && filesByEtag.get(etag)) || [
    ...new Set(textOf(page).replace(FALLBACK_SCRIPT, "").match(NAMED_FILE)),
  ];
  if (etag) filesByEtag.set(etag, files);
  return files;
}

/** What the shop sees of one browser: an IP address, a connection, cookies and a cache of files. It runs no script. */
export class Browser {
  readonly #connection = new Agent({ keepAlive: true, maxSockets: 1, localAddress: newAddress() });
  readonly #cookies = new Map<string, string>();
  readonly #cached = new Set<string>();
  /** Counts the pages that were left. */
  #page = 0;
  #closed = false;

  /** `cookie` is a name and a value, as in a Cookie header. */
  constructor(
    readonly traffic: Traffic,
    cookie?: string,
  ) {
    if (cookie) this.#keep(cookie);
  }

  /** Loads a page and the files that it names. As a `link`, it comes in the form in which Next.js's router asks for it. */
  async open(path: string, as: "document" | "link"): Promise<void> {
    this.#page++;
    const headers = as === "link" ? { rsc: "1" } : {};
    const page = await this.#load({
      path: as === "link" ? `${path}${path.includes("?") ? "&" : "?"}_rsc` : path,
      headers,
    });
    for (const file of filesNamedBy(page, this.traffic)) await this.fetchFile(file);
  }

  async fetchFile(path: string): Promise<void> {
    if (this.#cached.has(path)) return;
    await this.#load({ path, unread: true });
    this.#cached.add(path);
  }

  /** A route's JSON, whatever its status. With a body, it is a POST. */
  async call<Json>(path: string, body?: object, headers?: OutgoingHttpHeaders): Promise<Json> {
    const post = body && {
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    };
    return JSON.parse(textOf(await this.#insist({ path, ...post })));
  }

  /** Runs `ask` after `firstMs`, and again after each wait that it returns, until the page is left. */
  poll(firstMs: number, ask: () => Promise<number | undefined>): void {
    const page = this.#page;
    const run = async (): Promise<void> => {
      const waitMs = page === this.#page ? await ask().catch(() => undefined) : undefined;
      if (waitMs !== undefined) setTimeout(run, withJitter(waitMs)).unref();
    };
    if (firstMs === 0) void run();
    else setTimeout(run, withJitter(firstMs)).unref();
  }

  close(): void {
    this.#closed = true;
    this.#page++;
    this.#connection.destroy();
  }

  /** Sends once. */
  send({ path, headers, body, unread }: Call): Promise<Answer> {
    const { traffic } = this;
    const method = body === undefined ? "GET" : "POST";
    const all: OutgoingHttpHeaders = { "accept-encoding": "gzip", ...headers };
    if (this.#cookies.size > 0) all.cookie = [...this.#cookies.values()].join("; ");
    if (method === "POST") all.origin = traffic.origin;
    return new Promise((resolve, reject) => {
      let settled = false;
      const settle = (answer: Answer = { status: 0, headers: {}, body: Buffer.alloc(0) }): void => {
        if (settled) return;
        settled = true;
        if (this.#closed) reject(new Error("The browser was closed"));
        else {
          traffic.count(method, path, answer);
          resolve(answer);
        }
      };
      if (this.#closed) return settle();
      const { host, port } = traffic;
      const options = {
        host,
        port,
        agent: this.#connection,
        method,
        path,
        headers: all,
        timeout: SILENCE_MS,
      };
      const sending = request(options, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => {
          traffic.bytes += chunk.length;
          if (!unread) chunks.push(chunk);
        });
        response.on("error", () => settle());
        response.on("end", () => {
          const { statusCode: status = 0, headers } = response;
          for (const line of headers["set-cookie"] ?? []) this.#keep(line);
          settle({ status, headers, body: Buffer.concat(chunks) });
        });
      });
      sending
        .on("timeout", () => sending.destroy())
        .on("error", () => settle())
        .end(body);
    });
  }

  #keep(setCookie: string): void {
    const [pair = ""] = setCookie.split(";");
    const [name = "", value] = pair.split("=");
    if (value) this.#cookies.set(name, pair);
    else this.#cookies.delete(name);
  }

  async #load(call: Call): Promise<Answer> {
    const answer = await this.#insist(call);
    if (answer.status !== 200) throw new Error(`${call.path} answered ${answer.status}`);
    return answer;
  }

  /** Sends until the answer is definite, with the waits of the buy button. */
  async #insist(call: Call): Promise<Answer> {
    for (let sends = 1; ; sends++) {
      const answer = await this.send(call);
      if (answer.status > 0 && answer.status < 500 && answer.status !== 429) return answer;
      const askedMs = Number(answer.headers["retry-after"]) * 1000 || 0;
      if (sends === MAX_SENDS || askedMs > SILENCE_MS)
        throw new Error(`${call.path} answered ${answer.status || "nothing"}, ${sends} times`);
      await sleep(askedMs + withJitter(Math.min(FIRST_WAIT_MS * 2 ** (sends - 1), MAX_WAIT_MS)));
      if (call.headers?.["idempotency-key"]) call.headers["idempotency-retry"] = "1";
    }
  }
}
