import type Stripe from "stripe";
import type { Payment, Refund } from "@/lib/platform/generated/client";
import { identity } from "@/lib/platform/identity";
import { logTrouble } from "@/lib/platform/log";
import { saleDb } from "@/lib/platform/mysql/db";
import { toStripeAmount } from "./amounts";
import { idOf, shareOf, stripe } from "./client";
import { nextLook, nextRefundTry } from "./schedule";

const REFUNDS_PER_SECOND = 10;
/** How long a process has a refund to itself, and so how long a crash delays it. */
const CLAIM_MS = 20_000;
/** A bank can send a refund back for 30 days, and the webhook that says so can be lost. */
const LAST_LOOK_MS = 31 * 24 * 3600_000;

type Progress = Pick<Refund, "state" | "reference" | "lastError">;

/** `refunds` are all of the payment's, newest first, those made in Stripe's dashboard too. */
function progressOf(payment: Payment, refunds: Stripe.Refund[]): Progress {
  const owed = toStripeAmount({ amountMinor: Number(payment.amountMinor), currency: payment.currency });
  const cover = (...statuses: string[]): boolean =>
    refunds.reduce((sum, { status, amount }) => sum + (statuses.includes(status ?? "") ? amount : 0), 0) >=
    owed;
  const reference = refunds[0]?.id ?? null;
  if (cover("succeeded")) return { state: "done", reference, lastError: null };
  if (cover("succeeded", "pending", "requires_action"))
    return { state: "pending", reference, lastError: null };
  return { state: "owed", reference, lastError: refunds[0]?.failure_reason ?? refunds[0]?.status ?? null };
}

/**
 * Stripe forgets an idempotency key after a day, and until then replays even an error for it. So each attempt has
 * its own key, and looks first at what earlier ones did. Stripe never refunds more than was paid.
 */
async function askStripe(payment: Payment, { state, attempts }: Refund): Promise<Progress> {
  const { refunds } = await stripe();
  const { data: made } = await refunds.list({ payment_intent: payment.reference, limit: 100 });
  const progress = progressOf(payment, made);
  if (progress.state !== "owed" || state !== "owed") return progress;
  const idempotencyKey = `${identity().shopId}-refund-${payment.reference}-${attempts}`;
  const refund = await refunds.create({ payment_intent: payment.reference }, { idempotencyKey });
  return progressOf(payment, [refund, ...made]);
}

function timesOf(refund: Refund, { state, lastError }: Progress, now: number): Partial<Refund> {
  if (state === "owed") return { doneAt: null, dueAt: new Date(nextRefundTry(refund.attempts, now)) };
  if (state === "pending") return { doneAt: null, dueAt: new Date(nextLook(+refund.createdAt, now)) };
  const doneAt = refund.doneAt ?? new Date(now);
  if (lastError) return { dueAt: new Date(nextLook(+doneAt, now)) };
  return { doneAt, dueAt: now < +doneAt + LAST_LOOK_MS ? new Date(+doneAt + LAST_LOOK_MS) : null };
}

async function send(due: Refund): Promise<void> {
  const { paymentId, state, reference } = due;
  const claim = { dueAt: new Date(Date.now() + CLAIM_MS), attempts: due.attempts + Number(state === "owed") };
  const { count } = await saleDb().refund.updateMany({
    where: { paymentId, state, attempts: due.attempts, dueAt: due.dueAt },
    data: claim,
  });
  if (count !== 1) return;
  const refund = { ...due, ...claim };
  const payment = await saleDb().payment.findUniqueOrThrow({ where: { id: paymentId } });
  const progress = await askStripe(payment, refund).catch((error: Error): Progress => {
    logTrouble("Stripe did not take a refund, and will be asked again", error);
    return { state, reference, lastError: error.message.slice(0, 500) || error.name };
  });
  // Dropped if a webhook or an admin has had newer word meanwhile.
  await saleDb().refund.updateMany({
    where: { paymentId, ...claim },
    data: { ...progress, ...timesOf(refund, progress, Date.now()) },
  });
}

/** Runs once a second. Takes the refunds that are due a step further. */
export async function sendRefunds(): Promise<void> {
  const due = await saleDb().$queryRaw<{ paymentId: number }[]>`
    SELECT payment_id AS paymentId FROM refund STRAIGHT_JOIN payment ON payment.id = payment_id
    WHERE due_at <= ${new Date()} AND provider = 'stripe' ORDER BY due_at LIMIT ${shareOf(REFUNDS_PER_SECOND)}`;
  if (due.length === 0) return;
  const refunds = await saleDb().refund.findMany({
    where: { paymentId: { in: due.map(({ paymentId }) => paymentId) }, dueAt: { lte: new Date() } },
  });
  await Promise.all(refunds.map(send));
}

/** Webhooks come in any order, so one about a refund only says that it is worth asking. */
export async function lookAgainAt(refund: Stripe.Refund): Promise<void> {
  const reference = idOf(refund.payment_intent);
  const payment =
    reference && (await saleDb().payment.findFirst({ where: { provider: "stripe", reference } }));
  if (!payment) return;
  // One that is owed keeps its backoff: each attempt that fails sends a webhook too.
  await saleDb().refund.updateMany({
    where: { paymentId: payment.id, state: { not: "owed" }, handedBackBy: null },
    data: { dueAt: new Date() },
  });
}
