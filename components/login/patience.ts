import { withJitter } from "@/components/me/use-poll";

const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 8000;

/** A busy shop is asked again this often, which takes about two minutes. */
export const MAX_BUSY_TRIES = 18;

/** Throws if `signal` was aborted meanwhile. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, withJitter(ms)));
  signal.throwIfAborted();
}

export function backOff(tries: number, signal: AbortSignal): Promise<void> {
  return pause(Math.min(FIRST_WAIT_MS * 2 ** tries, MAX_WAIT_MS), signal);
}
