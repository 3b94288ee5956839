import Stripe from "stripe";
import { expect, test } from "vitest";
import { faultOf } from "./client";

test.for([
  [429, "rate_limit", "limited"],
  [429, "lock_timeout", "limited"],
  [401, "api_key_expired", "badKey"],
  [403, undefined, "badKey"],
  [400, "amount_too_small", "refused"],
  [404, "resource_missing", "refused"],
  [400, "charge_disputed", "disputed"],
  [400, "refund_disputed_payment", "disputed"],
  [500, undefined, "broken"],
  // The first request with that key is still under way, so the key must be kept.
  [409, "idempotency_key_in_use", "unreachable"],
] as const)("Stripe's %i %s means %s", ([statusCode, code, kind]) => {
  const error = Stripe.errors.StripeError.generate({ type: "invalid_request_error", statusCode, code });
  expect(faultOf(error).kind).toBe(kind);
});
