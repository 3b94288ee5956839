import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sendPress } from "./send";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

async function sendTo(reply: (sends: number) => Response, signal = new AbortController().signal) {
  const sentAt: number[] = [];
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("fetch", async () => reply(sentAt.push(Date.now())));
  const answer = sendPress("/api/seckill", {}, { key: "key", onRetry: () => {}, signal });
  await vi.runAllTimersAsync();
  return { answer: await answer, sentAt };
}

function noConnection(): never {
  throw new TypeError("Failed to fetch");
}

test("a proxy's error page is no answer, and the retries come to an end", async () => {
  const { answer, sentAt } = await sendTo(() => new Response("<h1>Bad Gateway</h1>", { status: 502 }));
  expect(answer).toEqual({ code: "NO_ANSWER", offline: false });
  expect(sentAt).toHaveLength(12);
});

test("a failed connection is told apart from a busy shop", async () => {
  expect((await sendTo(noConnection)).answer).toEqual({ code: "NO_ANSWER", offline: true });
  const busy = await sendTo(() => Response.json({ code: "BUSY" }, { status: 503 }));
  expect(busy.answer).toEqual({ code: "NO_ANSWER", offline: false });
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
    noConnection();
  }, page.signal);
  expect(sentAt).toHaveLength(1);
});

test("a tab that slept for an hour does not send the old press when it wakes", async () => {
  const { sentAt } = await sendTo(() => {
    vi.setSystemTime(Date.now() + 3_600_000);
    noConnection();
  });
  expect(sentAt).toHaveLength(1);
});
