import type { IncomingHttpHeaders } from "node:http";

type Counted = { status: number; headers: IncomingHttpHeaders; body: Buffer };

/** The queue for passwords tells a form to come again. That is no failure. */
export function isWaiting({ status, body }: Counted): boolean {
  return status === 503 && body.toString("latin1", 0, 8) === "WAITING ";
}

/** What a crowd's browsers share: where the shop is, and the count of all that it has answered. */
export class Traffic {
  readonly filesByEtag = new Map<string, string[]>();
  /** Answers of 429 or 5xx, and requests that got none, by texts such as "503 GET /en/orders/N". */
  readonly failures = new Map<string, number>();
  requests = 0;
  /** Of the bodies, as they were sent. */
  bytes = 0;
  /** Answers of the queue for passwords. */
  waits = 0;

  constructor(readonly origin: string) {}

  count(method: string, path: string, answer: Counted): void {
    const { status } = answer;
    this.requests++;
    if (isWaiting(answer)) this.waits++;
    else if (status === 0 || status === 429 || status >= 500) {
      const what = `${status || "no answer to"} ${method} ${path.replace(/\?.*/, "").replace(/(?<=\/)(\d+|[\w-]{20,})(?=\/|$)/g, "N")}`;
      this.failures.set(what, (this.failures.get(what) ?? 0) + 1);
    }
  }

  get failed(): number {
    return [...this.failures.values()].reduce((sum, count) => sum + count, 0);
  }
}
