import { z } from "zod";
import { saveLocale } from "@/lib/accounts/profile";
import { type Call, json, type Reply, type Route, readBody } from "@/lib/api/http";
import { admitShopper, jsonBodyParser, MAX_BODY_BYTES } from "@/lib/api/shop/shopper-call";
import { LOCALES } from "@/lib/i18n/locales";

const parseBody = jsonBodyParser(
  z.object({ locale: z.enum(LOCALES) }),
  MAX_BODY_BYTES,
  `The body must be JSON with a locale: ${LOCALES.join(" or ")}.`,
);

async function answer({ request }: Call): Promise<Reply> {
  const body = parseBody(request, await readBody(request, MAX_BODY_BYTES));
  if ("status" in body) return body;
  const shopper = await admitShopper(request);
  if ("status" in shopper) return shopper;
  await saveLocale(shopper, body.locale);
  return json(200, { code: "OK" });
}

export const languageRoute: Route = { method: "POST", path: "/api/account/language", answer };
