import { Backoff } from "@/lib/platform/backoff";
import type { Job } from "@/lib/platform/job";
import { dueKinds, type Outbox, sendBatch } from "./outbox";

const SMALLEST_BATCH = 16;
const BATCH_PER_SLOT = 4;
const MAX_BATCHES_PER_RUN = 50;
const LONGEST_PAUSE_MS = 60_000;

/** Each outbox has a job of its own, so that a server or a database that hangs holds up only its own messages. */
export function outboxJob(name: string, outbox: Outbox): Job {
  /** Pauses the outbox while the server cannot be reached, or refuses the login or the sender. */
  const serverPause = new Backoff(LONGEST_PAUSE_MS);
  /** Retries have queues of their own, which pause while they fail, so that a refused message holds up no other. */
  const queues = outbox.kinds.flatMap((kind) => [
    { outbox, kind, retries: false, pause: undefined },
    { outbox, kind, retries: true, pause: new Backoff(LONGEST_PAUSE_MS) },
  ]);
  let sending = false;

  /** Sends a batch from the first queue that has one, and says whether any had. */
  async function sendNextBatch(due: string[], stopping: AbortSignal): Promise<boolean> {
    // One message shows whether the server is back, and many failed logins get an account locked.
    const size = serverPause.isFailing
      ? 1
      : Math.max(SMALLEST_BATCH, BATCH_PER_SLOT * outbox.channel().slots);
    for (const queue of queues) {
      if (queue.pause?.isWaiting || !due.includes(outbox.prefix + queue.kind)) continue;
      const deliveries = await sendBatch(queue, size, stopping);
      if (!deliveries) continue;
      if (deliveries.length > 0) {
        const failed = deliveries.every(({ fault }) => fault === "server");
        // A lone retry proves little: a gateway may answer one bad number with a server's error for ever.
        if (!failed || !queue.retries || deliveries.length > 1) serverPause.record({ failed });
        queue.pause?.record({ failed: deliveries.every(({ fault }) => fault) });
      }
      return true;
    }
    return false;
  }

  /** Looks again after every batch, so that a new winner waits for one batch at most. */
  async function sendDue(stopping: AbortSignal): Promise<void> {
    for (let batch = 0; batch < MAX_BATCHES_PER_RUN && !stopping.aborted && !serverPause.isWaiting; batch++) {
      const due = await dueKinds(outbox);
      const sorted = await outbox.sort?.(due);
      const sent = await sendNextBatch(sorted ? await dueKinds(outbox) : due, stopping);
      if (!sorted && !sent) return;
    }
  }

  return {
    name,
    everyMs: 500,
    /** A slow server outlasts a job's patience, and must not have more and more claimed for it. */
    async run(stopping) {
      if (sending || !outbox.isOn()) return;
      sending = true;
      await sendDue(stopping).finally(() => {
        sending = false;
      });
    },
  };
}
