import { createTranslator } from "next-intl";
import { formatMoney } from "@/lib/base/money";
import { MESSAGES } from "@/lib/i18n/messages";
import { publicUrl } from "@/lib/platform/config";
import type { Item, Order, OrderMailKind, Payment } from "@/lib/platform/generated/client";
import { saleDb } from "@/lib/platform/mysql/db";
import { itemName } from "@/lib/sales/sale";
import { type Settings, settings } from "@/lib/shop/settings";
import type { Mail } from "./mail-layout";
import type { Outbox } from "./mail-outbox";
import { loadRecipients, type Recipient } from "./recipients";

/** `unwanted` is money that goes back although the order itself is not refunded: late, a second time or wrong. */
type Subject = { order: Order; item: Item | undefined; buyer: Recipient; unwanted: Payment | undefined };

function orderMail(kind: OrderMailKind, { order, item, buyer, unwanted }: Subject, shop: Settings): Mail {
  const { locale } = buyer;
  const t = createTranslator({ locale, messages: MESSAGES[locale], namespace: "mail.order" });
  const wording = unwanted ? "unwantedPayment" : kind;
  const money = (amountMinor: number): string => formatMoney(amountMinor, shop.currency, locale);
  const payBy = order.payBy?.toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: "long",
    timeZone: shop.timeZone,
  });
  const facts: [string, string | false | null | undefined][] = [
    [t("payBy"), kind === "held" && payBy],
    [t("carrier"), kind === "shipped" && order.carrier],
    [t("trackingNumber"), kind === "shipped" && order.trackingNumber],
    [t("refund"), unwanted && formatMoney(Number(unwanted.amountMinor), unwanted.currency, locale)],
    [t("goods"), itemName(item)],
    [t("price"), `${money(order.unitPriceMinor)} × ${order.quantity}`],
    [t("postage"), order.postageMinor > 0 && money(order.postageMinor)],
    [t("total"), money(Number(order.totalMinor))],
  ];
  return {
    to: buyer.email,
    locale,
    subject: t(`${wording}.subject`, { id: String(order.id) }),
    lead: t(`${wording}.lead`, { nickname: buyer.nickname, outcome: unwanted?.outcome ?? "" }),
    facts: facts.filter((fact): fact is [string, string] => Boolean(fact[1])),
    link: { label: t(kind === "held" ? "pay" : "view"), url: `${publicUrl()}/${locale}/orders/${order.id}` },
    footer: t("footer", { shop: shop.name }),
  };
}

async function write(kind: OrderMailKind, orderIds: number[]): Promise<Map<number, Mail>> {
  const stillHeld = { status: "unpaid", payBy: { gt: new Date() } } as const;
  const orders = await saleDb().order.findMany({
    where: { id: { in: orderIds }, ...(kind === "held" && stillHeld) },
  });
  const [shop, buyers, items, payments] = await Promise.all([
    settings(),
    loadRecipients(orders.map(({ userId }) => userId)),
    saleDb().item.findMany({ where: { OR: orders.map(({ saleId, itemId }) => ({ saleId, itemId })) } }),
    kind === "refunded"
      ? saleDb().payment.findMany({
          where: { orderId: { in: orderIds }, outcome: { not: "accepted" } },
          orderBy: { id: "desc" },
        })
      : [],
  ]);
  const mails = new Map<number, Mail>();
  for (const order of orders) {
    const buyer = buyers.find(({ id }) => id === order.userId);
    const item = items.find(({ saleId, itemId }) => saleId === order.saleId && itemId === order.itemId);
    const unwanted = payments.find(({ orderId }) => orderId === order.id && order.status !== "refunded");
    if (buyer) mails.set(order.id, orderMail(kind, { order, item, buyer, unwanted }, shop));
  }
  return mails;
}

export const orderOutbox: Outbox<OrderMailKind> = {
  db: saleDb,
  table: "order_mail",
  about: "order_id",
  write,
};
