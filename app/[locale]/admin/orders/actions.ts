"use server";

import { refresh } from "next/cache";
import { answerAdmin } from "@/app/[locale]/admin/answer";
import type { FormState } from "@/components/admin/form-state";
import type { OrdersAnswer } from "@/components/admin/orders/outcome";
import { plainText } from "@/lib/base/typed-number";
import { correctParcel, MAX_PARCEL_TEXT, shipOrders } from "@/lib/orders/ship-orders";
import { markHandedBack, markPaid } from "@/lib/payments/manual";
import { refundOrder } from "@/lib/payments/refund-order";
import { changeOrders } from "@/lib/stock/change-orders";
import { actOnOrders, readOrderIds } from "./act-on-orders";

const NOTE = { max: 400 };
const PARCEL_TEXT = { max: MAX_PARCEL_TEXT, required: true };

export async function markPaidAction(data: FormData): Promise<OrdersAnswer> {
  return answerAdmin(data, (form, admin) =>
    actOnOrders(form, readOrderIds(form), {
      action: "markPaid",
      async change(orders) {
        const results = await markPaid(
          orders.map(({ id }) => id),
          admin.email,
        );
        return results.filter(({ result }) => result === "paid").map(({ orderId }) => orderId);
      },
    }),
  );
}

export async function shipAction(data: FormData): Promise<OrdersAnswer> {
  return answerAdmin(data, (form, admin) => {
    const ids = readOrderIds(form);
    const carrier = form.line("carrier", PARCEL_TEXT);
    const trackingOf = (id: number, required = false): string =>
      plainText(form.line(`tracking-${id}`, { ...PARCEL_TEXT, required }));
    const numbered = ids.filter((id) => trackingOf(id));
    // Some parcels may be left for later, but not all.
    if (ids[0] && numbered.length === 0) trackingOf(ids[0], true);
    return actOnOrders(form, ids, {
      action: "ship",
      change: (orders) =>
        shipOrders(
          orders
            .filter(({ id }) => numbered.includes(id))
            .map((order) => ({ order, carrier, trackingNumber: trackingOf(order.id) })),
          admin.email,
        ),
      obstacle({ id, status, shipTo }) {
        if (status !== "paid") return undefined;
        if (!shipTo) return "noAddress";
        return numbered.includes(id) ? "failed" : "noTracking";
      },
    });
  });
}

export async function correctParcelAction(data: FormData): Promise<OrdersAnswer> {
  return answerAdmin(data, (form, admin) => {
    const [id = 0] = readOrderIds(form);
    const carrier = form.line("carrier", PARCEL_TEXT);
    const trackingNumber = plainText(form.line(`tracking-${id}`, PARCEL_TEXT));
    return actOnOrders(form, [id], {
      action: "correctParcel",
      change: async () => ((await correctParcel(id, { carrier, trackingNumber }, admin.email)) ? [id] : []),
      obstacle: ({ status }) => (status === "refunded" ? undefined : "notShipped"),
    });
  });
}

export async function cancelAction(data: FormData): Promise<OrdersAnswer> {
  return answerAdmin(data, (form, admin) => {
    const note = form.line("note", NOTE);
    return actOnOrders(form, readOrderIds(form), {
      action: "cancel",
      change: (orders) =>
        changeOrders(
          orders.map(({ id }) => id),
          { event: "cancel", actor: admin.email, note },
        ),
    });
  });
}

export async function refundAction(data: FormData): Promise<OrdersAnswer> {
  return answerAdmin(data, (form, admin) => {
    const restock = form.choice("units", ["restock", "writeOff"]) === "restock";
    const note = form.line("note", NOTE);
    return actOnOrders(form, readOrderIds(form), {
      action: "refund",
      async change(orders) {
        const refunded: number[] = [];
        for (const { id } of orders)
          if (await refundOrder(id, { restock, note }, admin.email)) refunded.push(id);
        return refunded;
      },
    });
  });
}

/** A refund that is no longer owed is left as it is, which the page then shows. */
export async function handBackAction(data: FormData): Promise<FormState> {
  return answerAdmin(data, async (form, admin) => {
    const paymentId = form.id("paymentId");
    if (paymentId) await markHandedBack(paymentId, admin.email);
    refresh();
    return {};
  });
}
