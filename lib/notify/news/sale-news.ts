import { formatMoney } from "@/lib/base/money";
import { MESSAGES, type Messages } from "@/lib/i18n/messages";
import type { Recipient } from "@/lib/notify/outbox/recipients";
import { wordsIn } from "@/lib/notify/words";
import type { OrderEvent } from "@/lib/orders/events";
import type { Order, OrderLine } from "@/lib/orders/order";
import { itemName } from "@/lib/sales/sale";
import { formatRate } from "@/lib/shop/delivery";
import type { Settings } from "@/lib/shop/settings";
import type { Reservation } from "@/lib/stock/reservation";

// What there is to tell about a reservation or an order, whether by mail or by SMS.

type Words = Messages["mail"]["order"];
type Wording = { [Key in keyof Words]: Words[Key] extends { subject: string } ? Key : never }[keyof Words];
type Fact = [label: string, value: string | false | null | undefined];
type Sold = Pick<OrderLine, "name" | "label" | "quantity" | "refundedQuantity" | "unitPriceMinor">;
type Values = Partial<
  Record<
    "status" | "outcome" | "pickup" | "payBy" | "amount" | "parcel" | "item" | "position" | "endsAt",
    string
  >
>;

/** `values` go into the sentences. `facts` are the table of a mail, for which a text has no room. */
export type News = {
  wording: Wording;
  id: number;
  buyer: Recipient;
  values: Values;
  facts: Fact[];
  /** The page that news of an entry links to. */
  entryPath?: string;
};

export function shopTime(at: number, { locale }: Recipient, { timeZone }: Settings): string {
  return new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "long", timeZone });
}

function toolsFor(buyer: Recipient, shop: Settings) {
  const { locale } = buyer;
  const t = wordsIn(locale);
  const money = (amountMinor: number, currency = shop.currency): string =>
    formatMoney(amountMinor, currency, locale);
  return {
    t,
    money,
    time: (at: number): string => shopTime(at, buyer, shop),
    sold: ({ name: title, label, quantity, refundedQuantity, unitPriceMinor }: Sold): Fact => [
      itemName({ title, label }),
      t("order.sold", {
        price: money(unitPriceMinor),
        quantity: String(quantity),
        refunded: refundedQuantity,
      }),
    ],
  };
}

/** Says how the reservation stands now: held, run out or cancelled. */
export function reservationNews(reservation: Reservation & Sold, buyer: Recipient, shop: Settings): News {
  const { t, time, sold } = toolsFor(buyer, shop);
  const { id, status } = reservation;
  if (status !== "unpaid") {
    const wording = status === "expired" ? "holdExpired" : "holdCancelled";
    return { wording, id, buyer, values: {}, facts: [sold(reservation)] };
  }
  const payBy = time(reservation.payBy as number);
  return {
    wording: "held",
    id,
    buyer,
    values: { payBy },
    facts: [[t("order.payBy"), payBy], sold(reservation)],
  };
}

/** Undefined where what followed has made the news untrue. */
export function orderNews(
  event: OrderEvent,
  order: Order,
  buyer: Recipient,
  shop: Settings,
): News | undefined {
  const { t, money, time, sold } = toolsFor(buyer, shop);
  const { id, status, pickupPlace } = order;
  const payBy = status === "unpaid" ? time(order.payBy) : undefined;
  const total = money(order.totalMinor);
  const say = (wording: Wording, facts: Fact[] = [], values: Values = {}): News => ({
    wording,
    id,
    buyer,
    values: { status, pickup: String(pickupPlace !== null), payBy: payBy ?? "", amount: total, ...values },
    facts: [
      ...facts,
      ...order.lines.map(sold),
      [t("order.postage"), order.postageMinor > 0 && money(order.postageMinor)],
      [t("order.total"), total],
      [
        t("order.tax", { rate: formatRate(order.taxRate, buyer.locale) }),
        order.taxRate > 0 && money(order.taxMinor),
      ],
      [t("order.refundedInAll"), order.refundedMinor > 0 && money(order.refundedMinor)],
    ],
  });

  switch (event.kind) {
    case "placed":
    case "methodChanged":
    case "addressChanged":
      if (status !== "unpaid" || order.method !== "manual") return undefined;
      return say("transfer", [
        [
          t("order.instructions"),
          shop.paymentInstructions.trim() || MESSAGES[buyer.locale].payments.manual.noInstructions,
        ],
        [t("order.reference"), String(id)],
        [t("order.payBy"), payBy],
      ]);
    case "paymentFailed":
      return say("paymentFailed", [[t("order.payBy"), payBy]]);
    case "paid":
      return say("paid", [[t("order.pickup"), pickupPlace]]);
    case "shipped":
    case "parcelCorrected":
      return say(
        pickupPlace === null ? "shipped" : "collected",
        [
          [t("order.carrier"), order.carrier],
          [t("order.trackingNumber"), order.trackingNumber],
        ],
        { parcel: [order.carrier, order.trackingNumber].filter(Boolean).join(" ") },
      );
    case "refunded": {
      const amount = money(event.amountMinor);
      const returned = order.lines.flatMap(({ id: lineId, name: title, label }) =>
        (event.lines ?? []).flatMap(({ id, quantity }) =>
          id === lineId ? `${itemName({ title, label })} × ${quantity}` : [],
        ),
      );
      const facts: Fact[] = [
        [t("order.refund"), amount],
        [t("order.returned"), returned.join("\n")],
      ];
      return say("refunded", facts, { amount });
    }
    case "refundWithdrawn": {
      const amount = money(event.amountMinor);
      return say("refundWithdrawn", [[t("order.withdrawn"), amount]], { amount });
    }
    case "moneyUnwanted": {
      const amount = money(event.amountMinor, event.currency);
      return say("unwantedPayment", [[t("order.refund"), amount]], { amount, outcome: event.outcome });
    }
    case "cancelled":
    case "expired":
      return status === event.kind ? say(event.kind) : undefined;
    default:
      return undefined;
  }
}
