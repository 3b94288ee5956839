/** Longer than the shop takes to give up on a call. */
const TIMEOUT_MS = 15_000;

/**
 * The request may have been carried out. `offline` if the connection failed. Otherwise the shop was too slow,
 * or something else replied for it, such as a proxy.
 */
export type NoAnswer = { code: "NO_ANSWER"; offline: boolean };

type Options = { timeoutMs?: number; headers?: Record<string, string> };

/** Posts to one of the shop's routes, or reads it if there is no body. Never throws. */
export async function callShop<Answer>(
  path: string,
  body?: object,
  { timeoutMs = TIMEOUT_MS, headers }: Options = {},
): Promise<{ status?: number; headers?: Headers; answer: Answer | NoAnswer }> {
  // iOS 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeoutMs);
  let head: Pick<Response, "status" | "headers"> | undefined;
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { ...(body && { "Content-Type": "application/json" }), ...headers },
      body: JSON.stringify(body),
      signal: patience.signal,
    });
    head = { status: response.status, headers: response.headers };
    const answer = await response.json();
    return { ...head, answer: response.ok || answer.code ? answer : { code: "NO_ANSWER", offline: false } };
  } catch {
    const offline = navigator.onLine === false || (!head && !patience.signal.aborted);
    return { ...head, answer: { code: "NO_ANSWER", offline } };
  } finally {
    clearTimeout(timer);
  }
}
