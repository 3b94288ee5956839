import type Stripe from "stripe";
import { recordPayment } from "@/lib/payments/record-payment";
import { logTrouble } from "@/lib/platform/log";
import { saleDb } from "@/lib/platform/mysql/db";
import { fromStripeAmount } from "./amounts";
import { type Checkout, moveCheckout, readCheckouts } from "./checkout-store";
import { idOf, isRefusal, shareOf, stripe } from "./client";
import { nextPoll } from "./schedule";

// A webhook, the shopper's return and the poll all end in absorbSession, in any order and any number of times.

const POLLS_PER_SECOND = 15;
/** For a session that Stripe does not know, as after a change of account. Time enough to put the old key back. */
const GIVE_UP_MS = 30 * 24 * 3600_000;

/** Acts on what Stripe says of a session. `failed`: its delayed payment will never come. */
export async function absorbSession(
  checkout: Checkout,
  session: Stripe.Checkout.Session,
  failed: boolean,
): Promise<void> {
  const { listingId, orderId } = checkout;
  if (session.payment_status === "paid") {
    await recordPayment(listingId, {
      ...fromStripeAmount(session.amount_total as number, session.currency as string),
      orderId,
      provider: "stripe",
      reference: idOf(session.payment_intent) as string,
      actor: "stripe",
    });
    // Only now: after a crash in between, the poll finds the session again.
    await moveCheckout(checkout, "closed");
  } else if (failed || session.status === "expired") {
    await moveCheckout(checkout, "closed");
  } else if (session.status === "complete") {
    await moveCheckout(checkout, "processing");
  }
}

async function askStripe({ sessionId, state }: Checkout): Promise<Stripe.Checkout.Session> {
  const { sessions } = (await stripe()).checkout;
  const retrieve = () => sessions.retrieve(sessionId, { expand: ["payment_intent"] });
  if (state !== "expiring") return retrieve();
  // Only an open session can be expired, so a refusal means that the shopper may have been quicker.
  return sessions.expire(sessionId).catch((error) => (isRefusal(error) ? retrieve() : Promise.reject(error)));
}

async function follow(checkout: Checkout): Promise<void> {
  try {
    const session = await askStripe(checkout);
    const intent = (session.payment_intent as Stripe.PaymentIntent | null)?.status;
    // On an open session this is a declined card, and the shopper may try another.
    const failed =
      session.status === "complete" && (intent === "requires_payment_method" || intent === "canceled");
    await absorbSession(checkout, session, failed);
  } catch (error) {
    logTrouble("A Checkout Session could not be followed up, and will be again", error);
    const unknown = isRefusal(error) && error.code === "resource_missing";
    if (unknown && Date.now() > +checkout.expiresAt + GIVE_UP_MS) await moveCheckout(checkout, "closed");
  }
}

/** For a shopper who comes back from Stripe, perhaps before its webhook. */
export async function followCheckoutsOf(orderId: number): Promise<void> {
  const unfinished = await readCheckouts({ where: { orderId, state: { not: "closed" } } });
  await Promise.all(unfinished.map(follow));
}

/** Found here, and not where orders change, so that no release ever waits for Stripe. */
async function markUnwanted(): Promise<void> {
  const unwanted = await saleDb().$queryRaw<{ orderId: number }[]>`
    SELECT c.order_id AS orderId FROM stripe_checkout c STRAIGHT_JOIN seckill_order o ON o.id = c.order_id
    WHERE c.state = 'open' AND o.status <> 'unpaid' LIMIT 1000`;
  if (unwanted.length === 0) return;
  // Long overdue, so that they go before the polls.
  await saleDb().stripeCheckout.updateMany({
    where: { orderId: { in: unwanted.map(({ orderId }) => orderId) }, state: "open" },
    data: { state: "expiring", dueAt: new Date(0) },
  });
}

async function poll(checkout: Checkout): Promise<void> {
  const { sessionId, createdAt, payBy, dueAt } = checkout;
  // Whichever process moves the time on has this turn.
  const { count } = await saleDb().stripeCheckout.updateMany({
    where: { sessionId, dueAt },
    data: { dueAt: new Date(nextPoll(+createdAt, payBy, Date.now())) },
  });
  if (count === 1) await follow(checkout);
}

/** Runs once a second. Expires the sessions of orders that no longer need paying, and polls the rest. */
export async function pollCheckouts(): Promise<void> {
  await markUnwanted();
  const due = await readCheckouts({
    where: { dueAt: { lte: new Date() } },
    orderBy: { dueAt: "asc" },
    take: shareOf(POLLS_PER_SECOND),
  });
  await Promise.all(due.map(poll));
}
