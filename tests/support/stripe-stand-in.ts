import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Stripe from "stripe";

// The part of Stripe's API that the shop uses, as https://docs.stripe.com/api describes it, on loopback.

const SECRET_KEY = "sk_test_stand_in";
const WEBHOOK_SECRET = "whsec_stand_in";
const MINIMUM_CHARGE = 50;

type Intent = { id: string; status: string; amount: number };

export type Session = {
  id: string;
  url: string;
  status: "open" | "complete" | "expired";
  payment_status: "paid" | "unpaid";
  payment_intent: string | null;
  amount_total: number;
  currency: string;
  client_reference_id: string | null;
  success_url: string;
};

type Refund = { id: string; payment_intent: string; amount: number; status: string; failure_reason?: string };

/** `unanswered` is made, and answers 500. */
type RefundFate = "fault" | "unanswered" | "pending" | "failed";

type Answer = { status: number; body: unknown };

const newId = (prefix: string) => `${prefix}_${randomBytes(12).toString("hex")}`;
const ok = (body: unknown): Answer => ({ status: 200, body: structuredClone(body) });
const invalid = (code: string, status = 400): Answer => ({
  status,
  body: { error: { type: "invalid_request_error", code, message: code } },
});
const FAULT: Answer = { status: 500, body: { error: { type: "api_error", message: "Stripe has a fault" } } };

export type StandIn = Awaited<ReturnType<typeof startStripe>>;

export async function startStripe() {
  const sessions = new Map<string, Session>();
  const intents = new Map<string, Intent>();
  const refunds: Refund[] = [];
  const replays = new Map<string, Answer>();
  const refundFates = new Map<string | null, RefundFate[]>();
  const behaviour = { api: "up" as "up" | "down" | "hanging" };

  function createSession(form: URLSearchParams): Answer {
    const lifeSeconds = Number(form.get("expires_at")) - Date.now() / 1000;
    if (lifeSeconds < 30 * 60 || lifeSeconds > 24 * 3600) return invalid("expires_at_out_of_range");
    let total = 0;
    for (let line = 0; form.has(`line_items[${line}][quantity]`); line++) {
      const amount = form.get(`line_items[${line}][price_data][unit_amount]`) ?? "";
      if (!/^\d+$/.test(amount)) return invalid("parameter_invalid_integer");
      total += Number(amount) * Number(form.get(`line_items[${line}][quantity]`));
    }
    if (total < MINIMUM_CHARGE) return invalid("amount_too_small");
    const id = newId("cs_test");
    sessions.set(id, {
      id,
      url: `${url}/pay/${id}`,
      status: "open",
      payment_status: "unpaid",
      payment_intent: null,
      amount_total: total,
      currency: form.get("line_items[0][price_data][currency]") as string,
      client_reference_id: form.get("client_reference_id"),
      success_url: form.get("success_url") as string,
    });
    return ok(sessions.get(id));
  }

  const refundsOf = (intentId: string | null) => refunds.filter((made) => made.payment_intent === intentId);

  function createRefund(form: URLSearchParams): Answer {
    const intent = intents.get(form.get("payment_intent") ?? "");
    if (intent?.status !== "succeeded") return invalid("resource_missing");
    const standing = refundsOf(intent.id).filter(({ status }) => status !== "failed");
    const amount = standing.reduce((left, refund) => left - refund.amount, intent.amount);
    if (amount === 0) return invalid("charge_already_refunded");
    const fate = refundFates.get(intent.id)?.shift();
    if (fate === "fault") return FAULT;
    const status = fate === "pending" || fate === "failed" ? fate : "succeeded";
    refunds.unshift({ id: newId("re"), payment_intent: intent.id, amount, status });
    return fate === "unanswered" ? FAULT : ok(refunds[0]);
  }

  function api(method: string, { pathname, searchParams }: URL, form: URLSearchParams): Answer {
    if (pathname === "/v1/checkout/sessions") return createSession(form);
    if (pathname === "/v1/refunds" && method === "POST") return createRefund(form);
    if (pathname === "/v1/refunds")
      return ok({ object: "list", has_more: false, data: refundsOf(searchParams.get("payment_intent")) });
    const [, id = "", expire] = /^\/v1\/checkout\/sessions\/(\w+)(\/expire)?$/.exec(pathname) ?? [];
    const session = sessions.get(id);
    if (!session) return invalid("resource_missing", 404);
    if (expire && session.status !== "open") return invalid("session_not_open");
    if (expire) session.status = "expired";
    const expanded =
      searchParams.get("expand[0]") === "payment_intent" && intents.get(session.payment_intent ?? "");
    return ok({ ...session, payment_intent: expanded || session.payment_intent });
  }

  /** The shopper submits Stripe's page. No webhook goes out until a test delivers one. */
  function pay(session: Session, { delayed = false } = {}) {
    if (session.status !== "open") throw new Error(`A session that is ${session.status} cannot be paid`);
    const intent = {
      id: newId("pi"),
      status: delayed ? "processing" : "succeeded",
      amount: session.amount_total,
    };
    intents.set(intent.id, intent);
    session.status = "complete";
    session.payment_status = delayed ? "unpaid" : "paid";
    session.payment_intent = intent.id;
  }

  const server = createServer(async (request, response) => {
    const { method = "", headers } = request;
    const address = new URL(request.url as string, url);
    const form = new URLSearchParams(await text(request));
    const hosted = sessions.get(address.pathname.replace("/pay/", ""));
    if (hosted && method === "GET") {
      const page = `<link rel="icon" href="data:,"><h1>${hosted.amount_total} ${hosted.currency}</h1><form method="post"><button>Pay</button></form>`;
      return void response.writeHead(200, { "content-type": "text/html" }).end(page);
    }
    if (hosted) {
      pay(hosted);
      return void response.writeHead(303, { location: hosted.success_url }).end();
    }
    if (behaviour.api === "hanging") return;
    if (behaviour.api === "down") return void request.socket.destroy();
    // The first answer to a key is its answer for good, even an error.
    const key = headers["idempotency-key"] as string | undefined;
    const answer =
      headers.authorization === `Bearer ${SECRET_KEY}`
        ? (replays.get(key ?? "") ?? api(method, address, form))
        : invalid("api_key_invalid", 401);
    if (key) replays.set(key, answer);
    response
      .writeHead(answer.status, { "content-type": "application/json" })
      .end(JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    env: { STRIPE_SECRET_KEY: SECRET_KEY, STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET, STRIPE_API_URL: url },
    behaviour,
    pay,
    sessionAt: (sessionUrl: string | undefined) =>
      sessions.get(sessionUrl?.split("/").pop() ?? "") as Session,
    sessionsOf: (orderId: number) =>
      [...sessions.values()].filter((session) => session.client_reference_id === String(orderId)),
    /** Newest first. */
    refundsOf: (session: Session) => refundsOf(session.payment_intent),
    /** What a paid session's next refunds come to, in turn, before they succeed again. */
    planRefunds: (session: Session, ...fates: RefundFate[]) => refundFates.set(session.payment_intent, fates),
    /** The bank answers for a delayed payment. */
    settle(session: Session, arrived: boolean) {
      const intent = intents.get(session.payment_intent as string) as Intent;
      intent.status = arrived ? "succeeded" : "requires_payment_method";
      if (arrived) session.payment_status = "paid";
    },
    /** Sends a webhook, and gives the shop's HTTP status. */
    async deliver(
      shopUrl: string,
      type: string,
      object: object,
      { secret = WEBHOOK_SECRET, timestamp = Math.floor(Date.now() / 1000) } = {},
    ) {
      const payload = JSON.stringify({ id: newId("evt"), object: "event", type, data: { object } }, null, 2);
      const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
      const response = await fetch(`${shopUrl}/api/webhooks/stripe`, {
        method: "POST",
        headers: { "content-type": "application/json; charset=utf-8", "stripe-signature": signature },
        body: payload,
      });
      await response.arrayBuffer();
      return response.status;
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
