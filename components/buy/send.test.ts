import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { newAttempt, sendAttempt } from "./attempt";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function sendTo(reply: (sends: number) => Response, signal = new AbortController().signal) {
  const sentAt: number[] = [];
  vi.stubGlobal("fetch", async () => reply(sentAt.push(Date.now())));
  const attempt = newAttempt({ saleId: 1, itemId: 1, quantity: 1 });
  const answer = sendAttempt(attempt, { isRetry: false, onRetry: () => {}, signal });
  await vi.runAllTimersAsync();
  return { answer: await answer, sentAt };
}

test("a proxy's error page is no answer, and the retries come to an end", async () => {
  const { answer, sentAt } = await sendTo(() => new Response("<h1>Bad Gateway</h1>", { status: 502 }));
  expect(answer).toBeUndefined();
  expect(sentAt).toHaveLength(12);
});

test("a retry waits as long as Retry-After asks, and a refusal is final", async () => {
  const { answer, sentAt } = await sendTo((sends) =>
    sends === 1
      ? Response.json({ code: "BUSY" }, { status: 503, headers: { "Retry-After": "3" } })
      : Response.json({ code: "SOLD_OUT" }, { status: 409 }),
  );
  expect(answer).toEqual({ code: "SOLD_OUT" });
  expect(sentAt).toHaveLength(2);
  expect(Number(sentAt[1]) - Number(sentAt[0])).toBeGreaterThanOrEqual(3000);
});

test("nothing more is sent once the shopper has left the page", async () => {
  const page = new AbortController();
  const { sentAt } = await sendTo(() => {
    page.abort();
    throw new TypeError("Failed to fetch");
  }, page.signal);
  expect(sentAt).toHaveLength(1);
});
