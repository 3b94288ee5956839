import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { shopperOf } from "@/lib/accounts/sessions/sessions";
import { CLOSE_AFTER, json, REFUSALS, type Reply } from "@/lib/api/http";
import { MAX_QUANTITY } from "@/lib/base/bounds";
import type { BuyBody } from "@/lib/base/wire";
import { buyerLimit } from "@/lib/platform/limits/rate-limit";
import { factsOf } from "@/lib/sales/admission";
import type { Buyer, Refusal } from "@/lib/stock/buying/purchase";

// What a shopper's POST routes share: the body, the login and the refusals.

export const MAX_BODY_BYTES = 2048;

const bodySchema = z.object({
  saleId: z.int(),
  itemId: z.int(),
  quantity: z.int().min(1).max(MAX_QUANTITY),
  totalMinor: z.int().optional(),
});

export function badRequest(message: string, status = 400, headers?: string[]): Reply {
  return json(status, { code: "BAD_REQUEST", message }, headers);
}

const NOT_JSON_TYPE = badRequest("Content-Type must be application/json.", 415);
const TOO_LARGE = badRequest(`The body may have ${MAX_BODY_BYTES} bytes.`, 413, CLOSE_AFTER);
const BAD_BODY = badRequest(
  `The body must be JSON with whole numbers saleId, itemId and quantity (1 to ${MAX_QUANTITY}).`,
);

/** `bytes` is what readBody gave. */
export function parseShopperBody(request: IncomingMessage, bytes: Buffer | undefined): BuyBody | Reply {
  if (!bytes) return TOO_LARGE;
  // A form on another site cannot send this type.
  if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) return NOT_JSON_TYPE;
  try {
    return bodySchema.safeParse(JSON.parse(bytes.toString())).data ?? BAD_BODY;
  } catch {
    return BAD_BODY;
  }
}

/** All that is known of the buyer comes from their account, nothing from the request. */
export async function identifyShopper(request: IncomingMessage): Promise<Buyer | Refusal> {
  const shopper = await shopperOf(request.headers.cookie);
  if (!shopper) return { code: "LOGIN_REQUIRED" };
  if (!buyerLimit().admits(shopper.id)) return { code: "RATE_LIMITED" };
  return {
    userId: shopper.id,
    apiBuyer: null,
    blocked: shopper.blocked,
    facts: factsOf(shopper),
    shipTo: shopper.address,
  };
}

export function refusalReply({ code, failedRule }: Refusal): Reply {
  return failedRule ? json(REFUSALS[code].status, { code, rule: failedRule.rule.kind }) : REFUSALS[code];
}
