import type { FormState } from "@/components/account/form-state";
import { backOff, MAX_BUSY_TRIES, pause } from "./patience";

/** The front server's answer to a post that still waits for its turn. Next.js throws it as an error's message. */
const WAITING = /^WAITING (\d+)/;
/**
 * The server answers a first post soon, so that the shopper sees the queue, and holds later ones for longer than this.
 * One that comes back sooner found no room, and a script is not shown its Retry-After.
 */
const MIN_ROUND_MS = 5000;

/** `ahead` is left out when the shop is too busy to say. */
type Waiter = { signal: AbortSignal; onWait: (ahead?: number) => void };

/** Sends a password form until its turn has come. A cookie keeps its place in the queue meanwhile. */
export async function sendInTurn(send: () => Promise<FormState>, waiter: Waiter): Promise<FormState> {
  const { signal, onWait } = waiter;
  for (let busyTries = 0, rounds = 0; ; ) {
    const sentAt = performance.now();
    const answer = await send().catch((error) => {
      const ahead = WAITING.exec(error?.message)?.[1];
      if (ahead === undefined) throw error;
      return Number(ahead);
    });
    if (typeof answer === "number") {
      onWait(answer);
      await pause(rounds++ === 0 ? 0 : sentAt + MIN_ROUND_MS - performance.now(), signal);
    } else if (answer.refusal?.code === "busy" && ++busyTries < MAX_BUSY_TRIES) {
      onWait();
      await backOff(busyTries, signal);
    } else return answer;
  }
}
