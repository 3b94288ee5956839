import { createTranslator } from "next-intl";
import { formatMoney } from "@/lib/base/money";
import { MESSAGES, type Messages } from "@/lib/i18n/messages";
import type { OrderEvent } from "@/lib/orders/events";
import type { Order, OrderLine } from "@/lib/orders/order";
import { publicUrl } from "@/lib/platform/config";
import { itemName } from "@/lib/sales/sale";
import { formatRate } from "@/lib/shop/delivery";
import type { Settings } from "@/lib/shop/settings";
import type { Reservation } from "@/lib/stock/reservation";
import type { Mail } from "./mail-layout";
import type { Recipient } from "./recipients";

// The words of the mail about reservations and orders.

type Words = Messages["mail"]["order"];
type Wording = { [Key in keyof Words]: Words[Key] extends { subject: string } ? Key : never }[keyof Words];
type Fact = [label: string, value: string | false | null | undefined];
type Sold = Pick<OrderLine, "name" | "label" | "quantity" | "refundedQuantity" | "unitPriceMinor">;

function toolsFor({ locale, email, nickname }: Recipient, shop: Settings) {
  const t = createTranslator({ locale, messages: MESSAGES[locale], namespace: "mail.order" });
  const money = (amountMinor: number, currency = shop.currency): string =>
    formatMoney(amountMinor, currency, locale);
  return {
    t,
    money,
    payBy: (time: number): Fact => [
      t("payBy"),
      new Date(time).toLocaleString(locale, {
        dateStyle: "medium",
        timeStyle: "long",
        timeZone: shop.timeZone,
      }),
    ],
    sold: ({ name: title, label, quantity, refundedQuantity, unitPriceMinor }: Sold): Fact => [
      itemName({ title, label }),
      t("sold", { price: money(unitPriceMinor), quantity: String(quantity), refunded: refundedQuantity }),
    ],
    mail(
      wording: Wording,
      id: number,
      facts: Fact[],
      more: { status?: string; outcome?: string; pickup?: string } = {},
    ): Mail {
      const values = { id: String(id), nickname, status: "", outcome: "", pickup: "", ...more };
      return {
        to: email,
        locale,
        subject: t(`${wording}.subject`, values),
        lead: t(`${wording}.lead`, values),
        facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
        link: { label: t(wording === "held" ? "pay" : "view"), url: `${publicUrl()}/${locale}/orders/${id}` },
        footer: t("footer", { shop: shop.name }),
      };
    },
  };
}

/** Says how the reservation stands now: held, run out or cancelled. */
export function reservationMail(reservation: Reservation & Sold, buyer: Recipient, shop: Settings): Mail {
  const { mail, payBy, sold } = toolsFor(buyer, shop);
  const { id, status } = reservation;
  if (status === "unpaid") return mail("held", id, [payBy(reservation.payBy as number), sold(reservation)]);
  return mail(status === "expired" ? "holdExpired" : "holdCancelled", id, [sold(reservation)]);
}

/** Undefined where what followed has made the news untrue. */
export function orderMail(
  event: OrderEvent,
  order: Order,
  buyer: Recipient,
  shop: Settings,
): Mail | undefined {
  const { t, mail, money, payBy, sold } = toolsFor(buyer, shop);
  const { id, status, pickupPlace } = order;
  const unpaid = status === "unpaid";
  const say = (wording: Wording, facts: Fact[] = [], outcome?: string): Mail =>
    mail(
      wording,
      id,
      [
        ...facts,
        ...order.lines.map(sold),
        [t("postage"), order.postageMinor > 0 && money(order.postageMinor)],
        [t("total"), money(order.totalMinor)],
        [
          t("tax", { rate: formatRate(order.taxRate, buyer.locale) }),
          order.taxRate > 0 && money(order.taxMinor),
        ],
        [t("refundedInAll"), order.refundedMinor > 0 && money(order.refundedMinor)],
      ],
      { status, outcome, pickup: String(pickupPlace !== null) },
    );

  switch (event.kind) {
    case "placed":
    case "methodChanged":
    case "addressChanged":
      if (!unpaid || order.method !== "manual") return undefined;
      return say("transfer", [
        [
          t("instructions"),
          shop.paymentInstructions.trim() || MESSAGES[buyer.locale].payments.manual.noInstructions,
        ],
        [t("reference"), String(id)],
        payBy(order.payBy),
      ]);
    case "paymentFailed":
      return say("paymentFailed", unpaid ? [payBy(order.payBy)] : []);
    case "paid":
      return say("paid", [[t("pickup"), pickupPlace]]);
    case "shipped":
    case "parcelCorrected":
      return say(pickupPlace === null ? "shipped" : "collected", [
        [t("carrier"), order.carrier],
        [t("trackingNumber"), order.trackingNumber],
      ]);
    case "refunded": {
      const returned = order.lines.flatMap(({ id: lineId, name: title, label }) =>
        (event.lines ?? []).flatMap(({ id, quantity }) =>
          id === lineId ? `${itemName({ title, label })} × ${quantity}` : [],
        ),
      );
      return say("refunded", [
        [t("refund"), money(event.amountMinor)],
        [t("returned"), returned.join("\n")],
      ]);
    }
    case "refundWithdrawn":
      return say("refundWithdrawn", [[t("withdrawn"), money(event.amountMinor)]]);
    case "moneyUnwanted":
      return say("unwantedPayment", [[t("refund"), money(event.amountMinor, event.currency)]], event.outcome);
    case "cancelled":
    case "expired":
      return status === event.kind ? say(event.kind) : undefined;
    default:
      return undefined;
  }
}
