import { once } from "@/lib/base/once";
import { Batcher } from "@/lib/platform/batcher";
import type { Prisma, StripeCheckout } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";

// Batched: after a rush the winners' webhooks come together, and must leave the connections to buyers.

const BOUNDS = { maxBatch: 500, maxWaiting: 20_000 };

export type Checkout = Omit<StripeCheckout, "url"> & { listingId: number; payBy: number };

export async function readCheckouts(
  query: Pick<Prisma.StripeCheckoutFindManyArgs, "where" | "orderBy" | "take">,
): Promise<Checkout[]> {
  const checkouts = await saleDb().stripeCheckout.findMany({ ...query, omit: { url: true } });
  if (checkouts.length === 0) return [];
  const rows = await saleDb().order.findMany({
    where: { id: { in: checkouts.map(({ orderId }) => orderId) } },
    select: { id: true, listingId: true, payBy: true },
  });
  const orders = new Map(rows.map((order) => [order.id, order]));
  return checkouts.map((checkout) => {
    const { listingId, payBy } = orders.get(checkout.orderId) as (typeof rows)[number];
    return { ...checkout, listingId, payBy: Number(payBy) };
  });
}

const lookups = once(
  "checkoutLookups",
  () =>
    new Batcher<0, string, Checkout | undefined>({
      ...BOUNDS,
      async run(_, ids) {
        const found = await readCheckouts({ where: { sessionId: { in: ids } } });
        return ids.map((id) => found.find(({ sessionId }) => sessionId === id));
      },
    }),
);

export function findCheckout(sessionId: string): Promise<Checkout | undefined> {
  return lookups().add(0, sessionId);
}

const moves = once(
  "checkoutMoves",
  () =>
    new Batcher<"processing" | "closed", string, void>({
      ...BOUNDS,
      async run(state, ids) {
        await saleDb().stripeCheckout.updateMany({
          where: { sessionId: { in: ids }, state: { not: "closed" } },
          data: { state, ...(state === "closed" && { dueAt: null }) },
        });
        return [];
      },
    }),
);

/** A closed one stays closed, whatever old news arrives. */
export function moveCheckout({ sessionId }: Checkout, state: "processing" | "closed"): Promise<void> {
  return moves().add(state, sessionId);
}
