"use server";

import { refresh } from "next/cache";
import { answerShopper, refusal } from "@/app/[locale]/(store)/account/answer";
import type { AddressAnswer } from "@/components/payments/answers";
import { addressSchema } from "@/lib/accounts/fields";
import { parseId } from "@/lib/base/bounds";
import { changeAddress } from "@/lib/orders/change-address";
import { findMyOrder } from "@/lib/orders/my-orders";

/** Takes no listing's lock, so the pages' process may do it. */
export async function changeAddressAction(orderId: unknown, form: FormData): Promise<AddressAnswer> {
  return answerShopper(form, addressSchema, async (shopper, address): Promise<AddressAnswer> => {
    const id = parseId(String(orderId));
    const order = id === undefined ? undefined : await findMyOrder(shopper.id, id);
    if (!order) return { refused: "notFound" };
    const agreed = form.get("agreedTotalMinor");
    const answer = await changeAddress(shopper, order, address, agreed ? Number(agreed) : undefined);
    if (answer?.refused === "throttled") return refusal(answer);
    if (answer?.refused === "totalChanges") {
      const { refused, ...newTotal } = answer;
      return { refused, newTotal };
    }
    if (answer) return answer;
    refresh();
    return { saved: true };
  });
}
