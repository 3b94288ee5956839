import { z } from "zod";
import { type Call, json, REFUSALS, type Reply, type Route, readBody } from "@/lib/api/http";
import { parseId } from "@/lib/base/bounds";
import type { AddressAnswer } from "@/lib/base/wire";
import { localeOf } from "@/lib/i18n/locales";
import { changeAddress } from "@/lib/orders/change-address";
import { findOrder } from "@/lib/orders/order-store";
import { ruleMessage } from "./rule-message";
import { admitShopper, jsonBodyParser } from "./shopper-call";
import { MAX_ADDRESS_BODY_BYTES, parseAddress } from "./typed-address";

const parseBody = jsonBodyParser(
  z.object({
    address: z.looseObject({}),
    agreedTotalMinor: z.int().optional(),
    locale: z.string().optional(),
  }),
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
  const refused = { code: "ADDRESS_REFUSED", reason, ...newTotal } satisfies AddressAnswer;
  const rule = /^(\w+)NotServed$/.exec(reason)?.[1];
  const locale = localeOf({ locale: body.locale ?? shopper.locale });
  return json(409, { ...refused, message: rule && (await ruleMessage(order.saleId, rule, locale)) });
}

export const addressRoute: Route = { method: "POST", path: /^\/api\/orders\/(\d+)\/address$/, answer };
