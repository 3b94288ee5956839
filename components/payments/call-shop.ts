const REQUEST_TIMEOUT_MS = 15_000;

/** The connection dropped, or something other than the shop replied. The request may have been carried out. */
export type NoAnswer = { code: "NO_ANSWER" };

/** Posts to one of the shop's routes, or reads it if there is no body. */
export async function callShop<Answer>(
  path: string,
  body?: object,
): Promise<{ status?: number; answer: Answer | NoAnswer }> {
  try {
    const response = await fetch(path, {
      ...(body && {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      }),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const answer = await response.json();
    return { status: response.status, answer: response.ok || answer.code ? answer : { code: "NO_ANSWER" } };
  } catch {
    return { answer: { code: "NO_ANSWER" } };
  }
}
