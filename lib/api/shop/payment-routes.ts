import { CLOSE_AFTER, json, REFUSALS, type Route, readBody } from "@/lib/api/http";
import { receiveWebhook } from "@/lib/payments/stripe/webhook";
import { config } from "@/lib/platform/config";

const MAX_EVENT_BYTES = 512 * 1024;

export const paymentRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/webhooks/stripe",
    anyOrigin: true,
    async answer({ request }) {
      if (!config().STRIPE_WEBHOOK_SECRET) return REFUSALS.NOT_FOUND;
      const body = await readBody(request, MAX_EVENT_BYTES);
      if (!body) return json(413, { code: "BAD_REQUEST" }, CLOSE_AFTER);
      const signed = await receiveWebhook(body, String(request.headers["stripe-signature"]));
      return signed ? json(200, { code: "OK" }) : REFUSALS.BAD_REQUEST;
    },
  },
];
