import type { PaymentProvider } from "./provider";
import { stripeProvider } from "./stripe/provider";

/** A provider listed here is offered at checkout once it is set up, and gets a route and a sign in Health. */
export const PROVIDERS: PaymentProvider[] = [stripeProvider];

export function providersSetUp(): PaymentProvider[] {
  return PROVIDERS.filter((provider) => provider.isSetUp());
}

/** Undefined unless it is set up. */
export function findProvider(name: string): PaymentProvider | undefined {
  return providersSetUp().find((provider) => provider.name === name);
}
