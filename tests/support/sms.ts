import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { until } from "./sales";

/** `id` is the webhook-id header. Only a code has `otp`, and only news has a `link`: else each is empty. */
type Text = { id: string; to: string; kind: string; otp: string; text: string; link: string };

export type Sms = Awaited<ReturnType<typeof startSms>>;

type Refusal = { status: number; body?: string; headers?: Record<string, string> };

/** Stands in for what a merchant puts behind SMS_URL, and keeps the texts that are rightly signed. */
export async function startSms() {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const webhook = new Webhook(secret);
  const inbox: Text[] = [];
  /** Every rightly signed request, accepted or not. */
  const tried: (Text & { at: number; path?: string; authorization?: string; body: unknown })[] = [];
  let refuser: (text: Text) => Refusal | undefined = () => undefined;
  let open: Promise<void> | undefined;

  const server = createServer(async (request, response) => {
    let body: Pick<Text, "to" | "kind" | "text">;
    try {
      body = webhook.verify(await text(request), request.headers as Record<string, string>) as typeof body;
    } catch (error) {
      return response.writeHead(401).end(String(error));
    }
    const id = String(request.headers["webhook-id"]);
    const message = { id, otp: "", link: /http\S+/.exec(body.text)?.[0] ?? "", ...body };
    const { authorization } = request.headers;
    tried.push({ ...message, at: Date.now(), path: request.url, authorization, body });
    await open;
    const refusal = refuser(message);
    if (!refusal) inbox.push(message);
    response.writeHead(refusal?.status ?? 204, refusal?.headers).end(refusal?.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const to = (phone: string) => inbox.filter((message) => message.to === phone);
  return {
    env: { SMS_URL: `http://127.0.0.1:${port}/send`, SMS_SECRET: secret },
    inbox,
    tried,
    refuseWith(next: typeof refuser) {
      refuser = next;
    },
    /** `phone` is in E.164. */
    to,
    /** Waits for a phone's first, second or later text. */
    textTo: (phone: string, nth = 1) => until(() => to(phone)[nth - 1]),
    /** Answers nothing until the function that it returns is called. */
    stall() {
      let resume = () => {};
      open = new Promise((resolve) => (resume = resolve));
      return resume;
    },
    stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      return closed;
    },
  };
}
