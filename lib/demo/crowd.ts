import { Agent, type OutgoingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { BuyAnswer, MeAnswer } from "@/lib/base/wire";

export const CROWD_CONNECTIONS = 256;
const SILENCE_MS = 12_000;
const MAX_SENDS = 12;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 4000;

/** `waitMs` counts from the moment at which all pressed, so it includes queueing and retries. */
export type Told = { code: BuyAnswer["code"] | "NO_ANSWER"; waitMs: number };

type Options = { url: string; saleId: number; itemId: number; signal: AbortSignal };
type Call = { path: string; headers: OutgoingHttpHeaders; body?: string };

/** Linux answers on all of 127.0.0.0/8, so there each connection counts against an address limit of its own. */
export function hasManyAddresses(url: string): boolean {
  return process.platform === "linux" && new URL(url).hostname.startsWith("127.");
}

/** Simulated shoppers, each known by a cookie, who make the calls that a sale's page makes. */
export class Crowd {
  /** How often a call was sent again. */
  retries = 0;
  readonly #options: Options;
  readonly #connections: Agent[];
  readonly #idle: Agent[];
  readonly #queue: ((connection: Agent) => void)[] = [];
  #served = 0;

  constructor(options: Options) {
    this.#options = options;
    this.#connections = Array.from({ length: CROWD_CONNECTIONS }, (_, index) => {
      const localAddress = hasManyAddresses(options.url) ? `127.1.${index}.1` : undefined;
      return new Agent({ keepAlive: true, maxSockets: 1, localAddress });
    });
    this.#idle = [...this.#connections];
  }

  /** Each opens the sale's page. Returns how many of them the shop knew. */
  async arrive(cookies: string[], onEach?: () => void): Promise<number> {
    const path = `/api/me?saleId=${this.#options.saleId}`;
    const answers = await Promise.all(
      cookies.map((cookie) => this.#ask<MeAnswer>({ path, headers: { cookie } }).finally(onEach)),
    );
    return answers.filter((answer) => answer?.user).length;
  }

  /** All press the buy button now, for one unit each. */
  rush(cookies: string[], onEach?: () => void): Promise<Told[]> {
    const { saleId, itemId } = this.#options;
    const body = JSON.stringify({ saleId, itemId, quantity: 1 });
    const pressedAt = performance.now();
    return Promise.all(
      cookies.map(async (cookie) => {
        // A key belongs to one buyer and one sale, so all can use the same.
        const headers = { cookie, "content-type": "application/json", "idempotency-key": "crowd" };
        const answer = await this.#ask<BuyAnswer>({ path: "/api/seckill", headers, body });
        onEach?.();
        return { code: answer?.code ?? "NO_ANSWER", waitMs: performance.now() - pressedAt };
      }),
    );
  }

  leave(): void {
    for (const connection of this.#connections) connection.destroy();
  }

  /** Sends until the answer is definite. Undefined when it never was. */
  async #ask<Answer>(call: Call): Promise<Answer | undefined> {
    const { signal } = this.#options;
    for (let sends = 1; ; sends++) {
      const connection = this.#idle.pop() ?? (await new Promise<Agent>((take) => this.#queue.push(take)));
      const sent = signal.aborted ? undefined : await this.#send(connection, call).catch(() => undefined);
      // By an index, because shifting a long array copies it.
      if (this.#served < this.#queue.length) this.#queue[this.#served++]?.(connection);
      else this.#idle.push(connection);
      if (sent?.answer || sends === MAX_SENDS || signal.aborted) return sent?.answer as Answer | undefined;
      const backoffMs = Math.min(FIRST_WAIT_MS * 2 ** (sends - 1), MAX_WAIT_MS) * (0.5 + Math.random());
      await sleep((sent?.retryAfterMs ?? 0) + backoffMs);
      if (call.body) call.headers["idempotency-retry"] = "1";
      this.retries++;
    }
  }

  #send(agent: Agent, { path, headers, body }: Call): Promise<{ answer: unknown; retryAfterMs: number }> {
    return new Promise((resolve, reject) => {
      const options = { agent, path, headers, method: body ? "POST" : "GET", timeout: SILENCE_MS };
      const sending = request(this.#options.url, options, (response) => {
        const { statusCode = 500, headers } = response;
        text(response)
          .then((json) => ({
            answer: statusCode === 429 || statusCode >= 500 ? undefined : JSON.parse(json),
            retryAfterMs: Number(headers["retry-after"]) * 1000 || 0,
          }))
          .then(resolve, reject);
      });
      sending
        .on("timeout", () => sending.destroy())
        .on("error", reject)
        .end(body);
    });
  }
}
