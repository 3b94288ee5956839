import { groupBy } from "@/lib/base/group-by";
import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import type { PaymentOutcome } from "@/lib/platform/generated/client";
import type { Transaction } from "@/lib/platform/mysql/db";
import { settings } from "@/lib/shop/settings";
import { applyChange, MAX_ORDERS_PER_CHANGE } from "@/lib/stock/change-orders";
import { withListingLock } from "@/lib/stock/locks";
import { queueOrderMail } from "@/lib/stock/order-mail";
import { oweRefunds } from "./owe-refunds";
import { type Money, outcomeOf, PROVIDERS, type Provider } from "./payment";

export type Arrival = Money & { orderId: number; provider: Provider; reference: string; actor: string };

/** `repeat`: this reference was recorded before, and nothing changed. */
type Recorded = PaymentOutcome | "repeat";

function nameOf({ provider, reference }: { provider: string; reference: string }): string {
  return `${provider}:${reference}`;
}

async function record(tx: Transaction, arrivals: Arrival[], currency: string): Promise<Recorded[]> {
  const orderIds = arrivals.map(({ orderId }) => orderId);
  const rows = await tx.order.findMany({
    where: { id: { in: orderIds } },
    select: { id: true, status: true, totalMinor: true },
  });
  const orders = new Map(rows.map((order) => [order.id, order]));
  const earlier = await tx.payment.findMany({ where: { orderId: { in: orderIds } } });
  const known = new Set(earlier.map(nameOf));
  const at = new Date();
  const taken: (Arrival & { outcome: PaymentOutcome; at: Date })[] = [];
  const results: Recorded[] = [];

  for (const arrival of arrivals) {
    const order = orders.get(arrival.orderId) as (typeof rows)[number];
    const price = { amountMinor: Number(order.totalMinor), currency };
    const outcome = known.has(nameOf(arrival)) ? "repeat" : outcomeOf(arrival, order.status, price);
    results.push(outcome);
    if (outcome === "repeat" || (outcome !== "accepted" && !PROVIDERS[arrival.provider].collectsFirst))
      continue;
    if (outcome === "accepted") order.status = "paid";
    known.add(nameOf(arrival));
    taken.push({ ...arrival, outcome, at });
  }
  if (taken.length === 0) return results;

  await tx.payment.createMany({ data: taken });
  const accepted = taken.filter(({ outcome }) => outcome === "accepted");
  if (accepted.length < taken.length) {
    const unwanted = await tx.payment.findMany({
      where: { orderId: { in: orderIds }, outcome: { not: "accepted" } },
    });
    const fresh = unwanted.filter(({ id }) => !earlier.some((payment) => payment.id === id));
    await oweRefunds(tx, fresh);
    await queueOrderMail(
      tx,
      "refunded",
      fresh.map(({ orderId }) => orderId),
    );
  }
  for (const [actor, own] of groupBy(accepted, (arrival) => arrival.actor)) {
    const ids = own.map(({ orderId }) => orderId);
    const paid = await applyChange(tx, ids, { event: "pay", actor });
    if (paid.length !== ids.length) throw new Error("An order that was being paid did not change");
  }
  return results;
}

// Batched, so that a crowd of winners who pay at once takes one turn at the lock, and one connection.
const arrivals = once(
  "paymentArrivals",
  () =>
    new Batcher<number, Arrival, Recorded>({
      maxBatch: MAX_ORDERS_PER_CHANGE,
      maxWaiting: 20_000,
      async run(listingId, batch) {
        const { currency } = await settings();
        return withListingLock(listingId, (tx) => record(tx, batch, currency));
      },
    }),
);

/**
 * The one way that money comes in, whatever the provider. It counts once per reference, and pays the order if that
 * is unpaid and the sum is right. Otherwise it is owed back, or refused where the provider has not collected it yet.
 */
export function recordPayment(listingId: number, arrival: Arrival): Promise<Recorded> {
  return arrivals().add(listingId, arrival);
}
