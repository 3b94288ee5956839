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
): Promise<{ status?: number; answer: Answer | NoAnswer }> {
  // iOS 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeoutMs);
  let status: number | undefined;
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { ...(body && { "Content-Type": "application/json" }), ...headers },
      body: JSON.stringify(body),
      signal: patience.signal,
    });
    status = response.status;
    const answer = await response.json();
    return { status, answer: response.ok || answer.code ? answer : { code: "NO_ANSWER", offline: false } };
  } catch {
    const offline = navigator.onLine === false || (status === undefined && !patience.signal.aborted);
    return { status, answer: { code: "NO_ANSWER", offline } };
  } finally {
    clearTimeout(timer);
  }
}
