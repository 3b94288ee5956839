import type { PaymentProvider } from "@/lib/payments/providers/provider";
import { config } from "@/lib/platform/config";
import { minimumMinor } from "./amounts";
import { faultOf, stripe } from "./client";
import { listPayers } from "./payers";
import { createRefund, listRefunds } from "./refunds";
import { closeSession, readSession, startSession } from "./sessions";
import { readWebhook } from "./webhook";

export const stripeProvider: PaymentProvider = {
  name: "stripe",
  label: "Stripe",
  isSetUp: () => config().STRIPE_SECRET_KEY !== undefined,
  load: stripe,
  // Stripe allows 25 for one endpoint, and for a whole sandbox. The rest is room for requests that arrive bunched.
  requestsPerSecond: 20,
  minimumMinor,
  start: startSession,
  read: readSession,
  close: closeSession,
  refund: createRefund,
  readRefunds: listRefunds,
  readPayers: listPayers,
  readNotification: readWebhook,
  faultOf,
};
