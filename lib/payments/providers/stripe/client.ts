import type Stripe from "stripe";
import { once } from "@/lib/base/once";
import type { Fault } from "@/lib/payments/providers/provider";
import { config } from "@/lib/platform/config";

const TIMEOUT_MS = 5000;

/** Loaded on first use: most shops never need the SDK. Never call Stripe inside a transaction. */
export const stripe = once("stripe", async (): Promise<Stripe> => {
  const { default: Sdk } = await import("stripe");
  const { STRIPE_SECRET_KEY = "", STRIPE_API_URL = "https://api.stripe.com" } = config();
  const { hostname, port, protocol } = new URL(STRIPE_API_URL);
  const secure = protocol === "https:";
  return new Sdk(STRIPE_SECRET_KEY, {
    host: hostname,
    port: port || (secure ? 443 : 80),
    protocol: secure ? "https" : "http",
    timeout: TIMEOUT_MS,
    // Retrying is the jobs' business, and a shopper would rather hear soon.
    maxNetworkRetries: 0,
    telemetry: false,
  });
});

const FAULT_KINDS: Record<string, Fault["kind"]> = {
  StripeRateLimitError: "limited",
  StripeAuthenticationError: "badKey",
  StripePermissionError: "badKey",
  StripeInvalidRequestError: "refused",
  StripeCardError: "refused",
};

export function faultOf(error: unknown): Fault {
  const { type = "", code, statusCode = 0, message = "" } = error as Partial<Stripe.errors.StripeError>;
  if (code === "charge_disputed" || code === "refund_disputed_payment") return { kind: "disputed", message };
  return { kind: FAULT_KINDS[type] ?? (statusCode >= 500 ? "broken" : "unreachable"), message };
}

/** Stripe sends a related object either whole or as its id. */
export function idOf(related: string | { id: string } | null): string | undefined {
  return typeof related === "string" ? related : related?.id;
}
