import { accountOutbox } from "@/lib/accounts/account-outbox";
import { forgetExpiredLinks } from "@/lib/accounts/links";
import type { Job } from "@/lib/infra/job";
import { logTrouble } from "@/lib/infra/log";
import { mailIsOn } from "@/lib/infra/mail";
import { dueKinds, type Outbox, sendBatch } from "@/lib/infra/mail-outbox";
import { orderOutbox } from "@/lib/orders/order-outbox";

/** A winner's hold is running out, and whoever asked for a link is waiting for it. */
const SENDING_ORDER: [Outbox, string][] = [
  [orderOutbox, "held"],
  [accountOutbox, "reset"],
  [accountOutbox, "verify"],
  [orderOutbox, "paid"],
  [orderOutbox, "shipped"],
  [orderOutbox, "refunded"],
];
const MAX_BATCHES_PER_RUN = 50;

/** Looks again after every batch, so that a new winner waits for one batch at most. */
async function sendDueMail(stopping: AbortSignal): Promise<void> {
  const readable = new Set<Outbox>([orderOutbox, accountOutbox]);
  for (let batch = 0; batch < MAX_BATCHES_PER_RUN && !stopping.aborted; batch++) {
    const due = new Map<Outbox, string[]>();
    for (const outbox of readable) {
      try {
        due.set(outbox, await dueKinds(outbox));
      } catch (error) {
        logTrouble(`The outbox ${outbox.table} cannot be read`, error);
        readable.delete(outbox);
      }
    }
    const next = SENDING_ORDER.find(([outbox, kind]) => due.get(outbox)?.includes(kind));
    // A server that took nothing gets a rest.
    if (!next || (await sendBatch(...next)) === 0) return;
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
