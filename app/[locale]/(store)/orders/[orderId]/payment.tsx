import type { ReactNode } from "react";
import { PayCard } from "@/components/payments/pay-card";
import type { Shopper } from "@/lib/accounts/shopper";
import type { MyOrder } from "@/lib/orders/my-orders";
import { paymentMethods } from "@/lib/payments/methods";
import { payButtonsFor } from "@/lib/payments/pay";
import { isPaymentProcessing } from "@/lib/payments/stripe/start-checkout";
import { settings } from "@/lib/shop/settings";
import { cancelAction, payAction } from "./actions";

type Props = { order: MyOrder; shopper: Shopper; confirming: boolean };

export async function Payment({ order, shopper, confirming }: Props): Promise<ReactNode> {
  const { currency, paymentInstructions } = await settings();
  const { manual, stripe } = await paymentMethods();
  const processing = stripe && (await isPaymentProcessing(order.id)) ? "processing" : undefined;
  return (
    <PayCard
      order={order}
      currency={currency}
      buttons={await payButtonsFor(order)}
      instructions={manual && order.totalMinor > 0 ? paymentInstructions.trim() : null}
      obstacle={shopper.blocked ? "blocked" : order.shipTo ? processing : "needsAddress"}
      confirming={stripe && confirming}
      pay={payAction.bind(null, order.id)}
      cancel={cancelAction.bind(null, order.id)}
    />
  );
}
