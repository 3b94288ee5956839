import { once } from "@/lib/base/once";
import type { PaymentProgress } from "@/lib/base/wire";
import { Batcher } from "@/lib/platform/batcher";
import type { PaymentAttempt } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";

// Batched: after a rush the winners' polls and notifications come together, and must leave the connections to buyers.

const BOUNDS = { maxBatch: 500, maxWaiting: 20_000 };
/** A page with less time left is not worth sending a shopper to. */
const USEFUL_MS = 60_000;

export function isUsable({ state, expiresAt, amountMinor }: PaymentAttempt, totalMinor: number): boolean {
  return state === "open" && Number(expiresAt) > Date.now() + USEFUL_MS && Number(amountMinor) === totalMinor;
}

const byReference = once(
  "attemptLookups",
  () =>
    new Batcher<string, string, PaymentAttempt | undefined>({
      ...BOUNDS,
      async run(provider, references) {
        const found = await saleDb().paymentAttempt.findMany({
          where: { provider, reference: { in: references } },
        });
        return references.map((wanted) => found.find(({ reference }) => reference === wanted));
      },
    }),
);

export function findAttempt(provider: string, reference: string): Promise<PaymentAttempt | undefined> {
  return byReference().add(provider, reference);
}

const moves = once(
  "attemptMoves",
  () =>
    new Batcher<"processing" | "closed", number, void>({
      ...BOUNDS,
      async run(state, ids) {
        await saleDb().paymentAttempt.updateMany({
          where: { id: { in: ids }, state: { notIn: ["closed", "failed"] } },
          data: { state, ...(state === "closed" && { dueAt: null }) },
        });
        return [];
      },
    }),
);

/** One that has ended stays so, whatever old news arrives. */
export function moveAttempt({ id }: PaymentAttempt, state: "processing" | "closed"): Promise<void> {
  return moves().add(state, id);
}

function toProgress(
  attempts: PaymentAttempt[],
  totalMinor: number,
  firstQueuedId: number,
): PaymentProgress | undefined {
  if (attempts.some(({ state }) => state === "processing")) return { state: "processing" };
  const latest = attempts.at(-1);
  if (latest?.state === "queued") return { state: "queued", ahead: Math.max(0, latest.id - firstQueuedId) };
  if (latest?.failure) return { state: "failed", failure: latest.failure };
  return latest && isUsable(latest, totalMinor) ? { state: "open", payUrl: latest.url as string } : undefined;
}

type Payable = { id: number; totalMinor: number };

const progress = once(
  "paymentProgress",
  () =>
    new Batcher<0, Payable, PaymentProgress | undefined>({
      ...BOUNDS,
      async run(_, orders) {
        const { paymentAttempt } = saleDb();
        const [attempts, { _min: first }] = await Promise.all([
          paymentAttempt.findMany({
            where: { orderId: { in: orders.map(({ id }) => id) } },
            orderBy: { round: "asc" },
          }),
          paymentAttempt.aggregate({ where: { state: "queued" }, _min: { id: true } }),
        ]);
        return orders.map(({ id, totalMinor }) =>
          toProgress(
            attempts.filter(({ orderId }) => orderId === id),
            totalMinor,
            first.id ?? Number.POSITIVE_INFINITY,
          ),
        );
      },
    }),
);

/** Of an unpaid order. Undefined if it has no try at a provider that is worth telling of. */
export function paymentProgress({ id, totalMinor }: Payable): Promise<PaymentProgress | undefined> {
  return progress().add(0, { id, totalMinor });
}
