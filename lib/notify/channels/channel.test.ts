import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Channel, type Message, type Urgency } from "./channel";
import type { Fault } from "./delivery";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => vi.useRealTimers());

/** A server that answers after 30 ms, and senders that try again as those of codes do. */
function scene(slots: number, answer: (place: number) => Fault | undefined) {
  const channel = new Channel(slots, () => {});
  const tries: { place: number; at: number; fault?: Fault }[] = [];
  const start = performance.now();
  const queue = async (place: number, urgency: Urgency = "code") => {
    const message: Message = {
      urgency,
      place,
      failsAlone: false,
      isWanted: () => true,
      async send() {
        const fault = answer(place);
        tries.push({ place, at: performance.now() - start, fault });
        await new Promise((resolve) => setTimeout(resolve, 30));
        return { fault, answer: "" };
      },
    };
    while ((await channel.send(message))?.fault)
      if (message.failsAlone) await new Promise((resolve) => setTimeout(resolve, 1000));
  };
  return { channel, tries, queue, taken: () => tries.filter(({ fault }) => !fault) };
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

test.each([1, 14, 50])("keeps near a limit of %i a second, without hammering it", async (perSecond) => {
  let [tokens, filledAt] = [perSecond, performance.now()];
  const { tries, queue, taken } = scene(4, () => {
    tokens = Math.min(perSecond, tokens + ((performance.now() - filledAt) * perSecond) / 1000);
    filledAt = performance.now();
    if (tokens < 1) return "deferred";
    tokens--;
  });
  const count = 40 * perSecond;
  for (const place of upTo(count)) queue(place);
  await vi.advanceTimersByTimeAsync(perSecond === 1 ? 60_000 : 50_000);
  expect(taken()).toHaveLength(count);
  expect(tries.length).toBeLessThan(count * (perSecond === 1 ? 2.5 : 1.3));
  // None falls far behind: only a probe, or one that is on its way with it, can pass it.
  expect(taken().filter(({ place }, turn) => turn - place >= 4)).toEqual([]);
});

test.each(["deferred", "server"] as const)(
  "a minute of %s costs few tries, and keeps the order",
  async (fault) => {
    let failing = true;
    const { tries, queue, taken } = scene(1, () => (failing ? fault : undefined));
    for (const place of upTo(100)) queue(place);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(tries.length).toBeLessThan(35);
    failing = false;
    await vi.advanceTimersByTimeAsync(10_000);
    expect(taken().map(({ place }) => place)).toEqual(upTo(100));
  },
);

test.each(["deferred", "server"] as const)(
  "a few that always get %s hold the others up only briefly",
  async (fault) => {
    const { queue, taken } = scene(1, (place) => (place < 3 ? fault : undefined));
    for (const place of upTo(20)) queue(place);
    await vi.advanceTimersByTimeAsync(5000);
    expect(taken()).toHaveLength(17);
  },
);

test("the most urgent go first, and the others get a tenth of the turns each", async () => {
  const { queue, taken } = scene(1, () => undefined);
  for (const place of upTo(100)) {
    queue(place, "code");
    queue(100 + place, "link");
    queue(200 + place, "news");
  }
  await vi.advanceTimersByTimeAsync(10_000);
  const first = taken().slice(0, 102);
  expect(
    [0, 1, 2].map((lane) => first.filter(({ place }) => Math.floor(place / 100) === lane).length),
  ).toEqual([82, 10, 10]);
  expect(taken().at(-1)?.place).toBe(299);
});

test("one that is no longer wanted is not sent", async () => {
  const { channel } = scene(1, () => undefined);
  const send = vi.fn();
  const delivery = channel.send({
    urgency: "news",
    place: 0,
    failsAlone: false,
    isWanted: () => false,
    send,
  });
  expect([await delivery, send.mock.calls]).toEqual([undefined, []]);
});
