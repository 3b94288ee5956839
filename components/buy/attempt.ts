import { withJitter } from "@/components/me/use-poll";
import type { BuyAnswer, BuyBody } from "@/lib/base/wire";

const REQUEST_TIMEOUT_MS = 12_000;
const MAX_SENDS = 12;
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 4000;
/** The page's clock can be a little ahead of the server's, so a click at zero may arrive just too early. */
const EARLY_WAIT_MS = 200;

/** One press of the buy button. However often it is sent, it makes one order at most. */
export type Attempt = { key: string; body: BuyBody };

export function newAttempt(body: BuyBody): Attempt {
  // Not randomUUID, which plain-http origins lack.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return { key: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""), body };
}

/** No answer means that the connection dropped, or that something other than the shop replied. */
async function send(
  { key, body }: Attempt,
  isRetry: boolean,
): Promise<{ answer?: BuyAnswer; retryAfterMs: number }> {
  try {
    const response = await fetch("/api/seckill", {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Idempotency-Key": key,
        ...(isRetry && { "Idempotency-Retry": "1" }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const answer: BuyAnswer = await response.json();
    const isDefinite = answer.code && response.status < 500 && answer.code !== "RATE_LIMITED";
    return {
      answer: isDefinite ? answer : undefined,
      retryAfterMs: Number(response.headers.get("Retry-After")) * 1000 || 0,
    };
  } catch {
    return { retryAfterMs: 0 };
  }
}

type Options = {
  /** Whether the server may have seen this attempt already. */
  isRetry: boolean;
  onRetry: () => void;
  /** Stops further sends. */
  signal: AbortSignal;
};

/** Sends until the answer is definite. Undefined when it never was: the order may or may not exist. */
export async function sendAttempt(
  attempt: Attempt,
  { isRetry, onRetry, signal }: Options,
): Promise<BuyAnswer | undefined> {
  for (let sends = 1; !signal.aborted; sends++) {
    const { answer, retryAfterMs } = await send(attempt, isRetry);
    if (sends === MAX_SENDS || (answer && answer.code !== "NOT_STARTED")) return answer;
    if (!answer) {
      isRetry = true;
      onRetry();
    }
    const backoffMs = withJitter(Math.min(FIRST_WAIT_MS * 2 ** (sends - 1), MAX_WAIT_MS));
    await new Promise((resolve) => setTimeout(resolve, answer ? EARLY_WAIT_MS : retryAfterMs + backoffMs));
  }
  return undefined;
}
