"use server";

import { refresh } from "next/cache";
import { headers } from "next/headers";
import { getTranslations } from "next-intl/server";
import { z } from "zod";
import { answerShopper } from "@/app/[locale]/(store)/account/answer";
import { currentShopper } from "@/app/session";
import type { AddressAnswer, OrderAnswer } from "@/components/payments/answers";
import { addressSchema } from "@/lib/accounts/fields";
import type { Shopper } from "@/lib/accounts/shopper";
import { parseId } from "@/lib/base/bounds";
import { DEFAULT_LOCALE, LOCALES } from "@/lib/i18n/locales";
import { changeAddress } from "@/lib/orders/change-address";
import { findMyOrder, type MyOrder } from "@/lib/orders/my-orders";
import { PAY_BUTTONS, pay } from "@/lib/payments/pay";
import { logTrouble } from "@/lib/platform/log";
import { cancelOwnOrder } from "@/lib/stock/cancel-order";

const choiceSchema = z.object({ button: z.enum(PAY_BUTTONS), locale: z.enum(LOCALES).catch(DEFAULT_LOCALE) });

async function ownOrder(shopper: Shopper, orderId: unknown): Promise<MyOrder | undefined> {
  const id = parseId(String(orderId));
  return id === undefined ? undefined : findMyOrder(shopper.id, id);
}

async function answerOwner(
  orderId: unknown,
  work: (shopper: Shopper, order: MyOrder) => Promise<OrderAnswer>,
): Promise<OrderAnswer> {
  try {
    const shopper = await currentShopper();
    if (!shopper) return { refused: "loggedOut" };
    const order = await ownOrder(shopper, orderId);
    if (!order) return { refused: "notFound" };
    const answer = await work(shopper, order);
    // After a refusal too: the page may have been out of date.
    if (!answer.url) refresh();
    return answer;
  } catch (error) {
    logTrouble("A shopper's action on an order failed", error);
    return { refused: "busy" };
  }
}

/** The front server vouches for these headers. On its own machine a shop has several names, each with its own login. */
async function shopOrigin(): Promise<string> {
  const given = await headers();
  return `${given.get("x-forwarded-proto")}://${given.get("x-forwarded-host")}`;
}

export async function payAction(orderId: unknown, choice: unknown): Promise<OrderAnswer> {
  return answerOwner(orderId, async (shopper, order) => {
    const { data } = choiceSchema.safeParse(choice);
    if (!data) return { refused: "notOffered" };
    const { button, locale } = data;
    const answer = await pay(shopper, order, button, {
      locale,
      email: shopper.email,
      orderUrl: `${await shopOrigin()}/${locale}/orders/${order.id}`,
      postageLabel: (await getTranslations({ locale, namespace: "orders.amounts" }))("postage"),
    });
    return "paid" in answer ? {} : answer;
  });
}

export async function cancelAction(orderId: unknown): Promise<OrderAnswer> {
  return answerOwner(orderId, async (_, order) =>
    order.status === "unpaid" && (await cancelOwnOrder(order)) ? {} : { refused: "notUnpaid" },
  );
}

export async function changeAddressAction(orderId: unknown, form: FormData): Promise<AddressAnswer> {
  return answerShopper(form, addressSchema, async (shopper, address): Promise<AddressAnswer> => {
    const order = await ownOrder(shopper, orderId);
    const refused = order ? await changeAddress(shopper, order, address) : "notFound";
    if (refused) return { refused };
    refresh();
    return { saved: true };
  });
}
