import { forgetExpiredLinks } from "@/lib/accounts/login/links";
import { Backoff } from "@/lib/platform/backoff";
import type { Job } from "@/lib/platform/job";
import { logTrouble } from "@/lib/platform/log";
import { mailIsOn } from "@/lib/platform/mail";
import { accountOutbox } from "./account-outbox";
import { noteDeliveries } from "./mail-health";
import { dueKinds, type Outbox, sendBatch } from "./mail-outbox";
import { saleOutbox } from "./sale-outbox";

/** A winner's hold is running out, and whoever asked for a link is waiting for it. */
const SENDING_ORDER: [Outbox, string][] = [
  [saleOutbox, "held"],
  [accountOutbox, "reset"],
  [accountOutbox, "verify"],
  [saleOutbox, "transfer"],
  [saleOutbox, "paymentFailed"],
  [saleOutbox, "paid"],
  [saleOutbox, "shipped"],
  [saleOutbox, "refunded"],
  [saleOutbox, "ended"],
  [saleOutbox, "released"],
];
const MAILS_PER_BATCH = 16;
const MAX_BATCHES_PER_RUN = 50;
const LONGEST_PAUSE_MS = 60_000;

/** Pauses all mail while the server cannot be reached, or refuses the login or the sender. */
const serverPause = new Backoff(LONGEST_PAUSE_MS);

/** Retries have queues of their own, which pause while they fail, so that refused mail holds up no other. */
const QUEUES = SENDING_ORDER.flatMap(([outbox, kind]) => [
  { outbox, kind, retries: false, pause: undefined },
  { outbox, kind, retries: true, pause: new Backoff(LONGEST_PAUSE_MS) },
]);

/** Sends a batch from the first queue that has one, and says whether any had. */
async function sendNextBatch(due: Map<Outbox, string[]>): Promise<boolean> {
  for (const queue of QUEUES) {
    if (queue.pause?.isWaiting || !due.get(queue.outbox)?.includes(queue.kind)) continue;
    // One mail shows whether the server is back, and many failed logins get an account locked.
    const deliveries = await sendBatch(queue, serverPause.isFailing ? 1 : MAILS_PER_BATCH);
    if (!deliveries) continue;
    if (deliveries.length > 0) {
      serverPause.record({ failed: deliveries.every(({ fault }) => fault === "server") });
      queue.pause?.record({ failed: deliveries.every(({ fault }) => fault) });
      await noteDeliveries(deliveries);
    }
    return true;
  }
  return false;
}

/** Looks again after every batch, so that a new winner waits for one batch at most. */
async function sendDueMail(stopping: AbortSignal): Promise<void> {
  const readable = new Set<Outbox>([saleOutbox, accountOutbox]);
  for (let batch = 0; batch < MAX_BATCHES_PER_RUN && !stopping.aborted && !serverPause.isWaiting; batch++) {
    const due = new Map<Outbox, string[]>();
    for (const outbox of readable) {
      try {
        due.set(outbox, await dueKinds(outbox));
      } catch (error) {
        logTrouble(`The outbox ${outbox.table} cannot be read`, error);
        readable.delete(outbox);
      }
    }
    if (!(await sendNextBatch(due))) return;
  }
}

let sending = false;

/** A slow mail server outlasts a job's patience, and must not have more and more mail claimed for it. */
async function sendUnlessSending(stopping: AbortSignal): Promise<void> {
  if (sending || !mailIsOn()) return;
  sending = true;
  await sendDueMail(stopping).finally(() => {
    sending = false;
  });
}

export const mailJobs: Job[] = [
  { name: "mail", everyMs: 500, run: sendUnlessSending },
  { name: "expired links", everyMs: 60_000, run: forgetExpiredLinks },
];
