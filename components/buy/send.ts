import { withJitter } from "@/components/me/use-poll";
import { callShop, type NoAnswer } from "@/components/shell/call-shop";

const REQUEST_TIMEOUT_MS = 12_000;
const MAX_SENDS = 12;
/** After this a press is too old to act on, as when a phone wakes a tab that it had put to sleep. */
const MAX_AGE_MS = 60_000;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 4000;
/** The page's clock can be a little ahead of the server's, so a press at zero may arrive just too early. */
const EARLY_WAIT_MS = 250;

export function newKey(): string {
  // Not randomUUID, which plain-http origins lack.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

type Options = {
  /** A purchase's idempotency key. Joining or leaving a line needs none: twice is the same as once. */
  key?: string;
  /** Whether the server may have seen that key already. */
  isRetry?: boolean;
  onRetry: (offline: boolean) => void;
  /** Stops further sends. */
  signal: AbortSignal;
};

/** Sends one press until its answer is definite. After NO_ANSWER it may or may not have been carried out. */
export async function sendPress<Answer extends { code: string }>(
  path: string,
  body: object,
  { key, isRetry, onRetry, signal }: Options,
): Promise<Answer | NoAnswer> {
  const giveUpAt = Date.now() + MAX_AGE_MS;
  for (let sends = 1; ; sends++) {
    const headers = key
      ? { "Idempotency-Key": key, ...(isRetry && { "Idempotency-Retry": "1" }) }
      : undefined;
    const reply = await callShop<Answer>(path, body, { timeoutMs: REQUEST_TIMEOUT_MS, headers });
    let { answer } = reply;
    let waitMs = EARLY_WAIT_MS;
    if (answer.code !== "NOT_STARTED") {
      const isDefinite = answer.code && !["NO_ANSWER", "BUSY", "RATE_LIMITED"].includes(answer.code);
      if (isDefinite || signal.aborted) return answer;
      const offline = "offline" in answer && answer.offline;
      answer = { code: "NO_ANSWER", offline };
      isRetry = true;
      onRetry(offline);
      const retryAfterMs = Number(reply.headers?.get("Retry-After")) * 1000 || 0;
      waitMs = retryAfterMs + withJitter(Math.min(FIRST_WAIT_MS * 2 ** (sends - 1), MAX_WAIT_MS));
    }
    if (sends === MAX_SENDS) return answer;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    if (signal.aborted || Date.now() > giveUpAt) return answer;
  }
}
