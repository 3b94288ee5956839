import type { Shopper } from "@/lib/accounts/shopper";
import { type Call, json, REFUSALS, type Reply, type Route } from "@/lib/api/http";
import { parseId } from "@/lib/base/bounds";
import type { PaymentAnswer } from "@/lib/base/wire";
import type { Order } from "@/lib/orders/order";
import { findOrder } from "@/lib/orders/order-store";
import { cancelOwnOrder } from "@/lib/orders/release-orders";
import { paymentProgress } from "@/lib/payments/attempts/attempt-store";
import { dropHold } from "@/lib/stock/release";
import { isOpen } from "@/lib/stock/reservation";
import { findOwnReservations } from "@/lib/stock/reservation-store";
import { admitShopper } from "./shopper-call";

// What a shopper does to their own reservation or order. A blocked one may too. Another's is not found.

function forShopper(work: (shopper: Shopper, id: number) => Promise<Reply>): Route["answer"] {
  return async ({ request, params }: Call) => {
    const shopper = await admitShopper(request);
    if ("status" in shopper) return shopper;
    const id = parseId(params[0]);
    return id === undefined ? REFUSALS.NOT_FOUND : work(shopper, id);
  };
}

function forOwner(work: (order: Order) => Promise<Reply>): Route["answer"] {
  return forShopper(async (shopper, id) => {
    const order = await findOrder(id);
    return order?.userId === shopper.id ? work(order) : REFUSALS.NOT_FOUND;
  });
}

const drop = forShopper(async (shopper, id) => {
  const [reservation] = await findOwnReservations(shopper.id, [id]);
  if (!reservation) return REFUSALS.NOT_FOUND;
  return json(200, { code: "OK", dropped: isOpen(reservation) && (await dropHold(reservation)) });
});

const cancel = forOwner(async (order) =>
  json(200, { code: "OK", cancelled: order.status === "unpaid" && (await cancelOwnOrder(order)) }),
);

const payment = forOwner(async (order) => {
  const { status, payBy } = order;
  const progress = status === "unpaid" ? await paymentProgress(order) : undefined;
  return json(200, { status, payBy, payment: progress } satisfies PaymentAnswer);
});

export const orderRoutes: Route[] = [
  { method: "POST", path: /^\/api\/reservations\/(\d+)\/drop$/, answer: drop },
  { method: "POST", path: /^\/api\/orders\/(\d+)\/cancel$/, answer: cancel },
  { method: "GET", path: /^\/api\/orders\/(\d+)\/payment$/, answer: payment },
];
