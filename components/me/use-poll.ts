import { useEffect, useEffectEvent } from "react";
import { callShop, type NoAnswer } from "@/components/shell/call-shop";

const REQUEST_TIMEOUT_MS = 10_000;
const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 15_000;

/** Spreads a crowd whose pages all loaded in the same second. */
export function withJitter(ms: number): number {
  return ms * (0.8 + Math.random() * 0.4);
}

/** A route's JSON, or undefined for a 404. Any other failure throws. */
export async function getJson<T>(url: string): Promise<T | undefined> {
  const { status = 0, answer } = await callShop<T>(url, undefined, { timeoutMs: REQUEST_TIMEOUT_MS });
  if (status === 404) return undefined;
  if (status !== 200 || (answer as NoAnswer | null)?.code === "NO_ANSWER")
    throw new Error(`${url} gave no answer (status ${status})`);
  return answer as T;
}

/** Resolves to the wait before the next poll, or to undefined for none. Once `stale` is aborted, it must change nothing. */
type Poll = (stale: AbortSignal) => Promise<number | undefined>;

/**
 * Polls at once, and afresh whenever `key` changes, or the tab comes back into view or online; a null key turns it off.
 * A hidden tab does not go on polling, and a poll that throws is repeated ever more slowly.
 */
export function usePoll(key: string | null, poll: Poll): void {
  const latestPoll = useEffectEvent(poll);
  useEffect(() => {
    if (key === null) return;
    let round = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      round.abort();
      clearTimeout(timer);
    };
    const run = async (failures: number): Promise<void> => {
      stop();
      round = new AbortController();
      const { signal } = round;
      const next = await latestPoll(signal).then(
        (waitMs) => ({ waitMs, failures: 0 }),
        () => ({
          waitMs: Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS),
          failures: failures + 1,
        }),
      );
      if (signal.aborted || next.waitMs === undefined) return;
      timer = setTimeout(() => runIfVisible(next.failures), withJitter(next.waitMs));
    };
    const runIfVisible = (failures: number): void => {
      if (!document.hidden) void run(failures);
    };
    const onReturn = (): void => runIfVisible(0);
    document.addEventListener("visibilitychange", onReturn);
    window.addEventListener("online", onReturn);
    void run(0);
    return () => {
      stop();
      document.removeEventListener("visibilitychange", onReturn);
      window.removeEventListener("online", onReturn);
    };
  }, [key]);
}
