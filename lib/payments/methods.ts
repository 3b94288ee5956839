import { config } from "@/lib/platform/config";
import { identity } from "@/lib/platform/identity";
import { DEFAULT_PAY_WINDOW_SECONDS } from "@/lib/sales/sale";
import { settings } from "@/lib/shop/settings";

/** Time for a bank transfer to arrive, and for the merchant to see it. */
const MANUAL_PAY_WINDOW_SECONDS = 2 * 24 * 3600;

export type PaymentMethods = { stripe: boolean; manual: boolean; testCard: boolean };

function instantMethods(): Omit<PaymentMethods, "manual"> {
  return { stripe: Boolean(config().STRIPE_SECRET_KEY), testCard: identity().demo };
}

/** What shoppers are offered. Manual payment is, when the merchant wrote instructions or there is no other way. */
export async function paymentMethods(): Promise<PaymentMethods> {
  const { stripe, testCard } = instantMethods();
  const { paymentInstructions } = await settings();
  return { stripe, testCard, manual: paymentInstructions.trim() !== "" || !(stripe || testCard) };
}

/** For a new race. */
export function proposedPayWindowSeconds(): number {
  const { stripe, testCard } = instantMethods();
  return stripe || testCard ? DEFAULT_PAY_WINDOW_SECONDS.race : MANUAL_PAY_WINDOW_SECONDS;
}
