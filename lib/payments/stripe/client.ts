import type Stripe from "stripe";
import { once } from "@/lib/base/once";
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

/** Stripe understood the request and said no, as opposed to being out of reach. */
export function isRefusal(error: unknown): error is { code?: string } {
  return (error as { type?: string } | undefined)?.type === "StripeInvalidRequestError";
}

/** Stripe sends a related object either whole or as its id. */
export function idOf(related: string | { id: string } | null): string | undefined {
  return typeof related === "string" ? related : related?.id;
}

/** This process's part of a rate that the instance's processes share. */
export function shareOf(perSecond: number): number {
  return Math.ceil(perSecond / config().WORKERS);
}
