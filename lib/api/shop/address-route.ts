import { z } from "zod";
import { type Call, json, REFUSALS, type Reply, type Route, readBody } from "@/lib/api/http";
import { parseId } from "@/lib/base/bounds";
import type { AddressAnswer } from "@/lib/base/wire";
import { changeAddress } from "@/lib/orders/change-address";
import { findOrder } from "@/lib/orders/order-store";
import { admitShopper, jsonBodyParser } from "./shopper-call";
import { MAX_ADDRESS_BODY_BYTES, parseAddress } from "./typed-address";

const parseBody = jsonBodyParser(
  z.object({ address: z.looseObject({}), agreedTotalMinor: z.int().optional() }),
  MAX_ADDRESS_BODY_BYTES,
  "The body must be JSON with an address.",
);

async function answer({ request, params }: Call): Promise<Reply> {
  const body = parseBody(request, await readBody(request, MAX_ADDRESS_BODY_BYTES));
  if ("status" in body) return body;
  const shopper = await admitShopper(request);
  if ("status" in shopper) return shopper;
  if (shopper.blocked) return REFUSALS.FORBIDDEN;
  const address = parseAddress(body.address);
  if ("status" in address) return address;
  const id = parseId(params[0]);
  const order = id === undefined ? undefined : await findOrder(id);
  if (order?.userId !== shopper.id) return REFUSALS.NOT_FOUND;

  const refusal = await changeAddress(shopper, order, address, body.agreedTotalMinor);
  if (!refusal) return json(200, { code: "OK" } satisfies AddressAnswer);
  if (refusal.refused === "throttled") {
    const { waitMs } = refusal;
    const retryAfter = ["retry-after", String(Math.ceil(waitMs / 1000))];
    return json(429, { code: "RATE_LIMITED", waitMs } satisfies AddressAnswer, retryAfter);
  }
  const { refused: reason, ...newTotal } = refusal;
  return json(409, { code: "ADDRESS_REFUSED", reason, ...newTotal } satisfies AddressAnswer);
}

export const addressRoute: Route = { method: "POST", path: /^\/api\/orders\/(\d+)\/address$/, answer };
