import { z } from "zod";
import { saveAddress } from "@/lib/accounts/profile";
import { type Call, json, REFUSALS, type Reply, type Route, readBody } from "@/lib/api/http";
import type { AccountAddressAnswer } from "@/lib/base/wire";
import { admitShopper, jsonBodyParser } from "./shopper-call";
import { MAX_ADDRESS_BODY_BYTES, parseAddress } from "./typed-address";

// Not a server action, as on the account's page: a whole crowd gives its addresses just before a start.

const PATH = "/api/account/address";

const parseBody = jsonBodyParser(
  z.object({ address: z.looseObject({}) }),
  MAX_ADDRESS_BODY_BYTES,
  "The body must be JSON with an address.",
);

async function read({ request }: Call): Promise<Reply> {
  const shopper = await admitShopper(request);
  if ("status" in shopper) return shopper;
  return json(200, { code: "OK", address: shopper.address } satisfies AccountAddressAnswer);
}

async function save({ request }: Call): Promise<Reply> {
  const body = parseBody(request, await readBody(request, MAX_ADDRESS_BODY_BYTES));
  if ("status" in body) return body;
  const shopper = await admitShopper(request);
  if ("status" in shopper) return shopper;
  if (shopper.blocked) return REFUSALS.FORBIDDEN;
  const address = parseAddress(body.address);
  if ("status" in address) return address;
  await saveAddress(shopper, address);
  return json(200, { code: "OK", address } satisfies AccountAddressAnswer);
}

export const accountAddressRoutes: Route[] = [
  { method: "GET", path: PATH, answer: read },
  { method: "POST", path: PATH, answer: save },
];
