import { createTransport, type Transporter } from "nodemailer";
import { z } from "zod";
import { once } from "@/lib/base/once";
import { oneLine } from "@/lib/base/one-line";
import { config, publicUrl } from "@/lib/platform/config";
import { redact } from "@/lib/platform/redact";
import { type MailFault, mailFault } from "./mail-fault";
import { type Mail, mailHtml, mailText } from "./mail-layout";

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

/** Without a fault, the server has taken the mail. `answer` is its reply, fit for the log and for Health. */
export type Delivery = { fault?: MailFault; answer: string };

const pool = once("mailTransport", () =>
  // The outbox does the retrying.
  createTransport({ url: config().SMTP_URL, ...TIMEOUTS, pool: true, maxConnections: 4, maxRequeues: 0 }),
);

function login(): { user: string; password: string } {
  const { username, password } = new URL(config().SMTP_URL as string);
  return { user: decodeURIComponent(username), password: decodeURIComponent(password) };
}

/** Most providers accept only the login's own address as the sender. */
function senderAddress(): string {
  const candidates = [config().MAIL_FROM, login().user, `no-reply@${new URL(publicUrl()).hostname}`];
  return candidates.find((address) => z.email().safeParse(address).success) ?? "no-reply@localhost";
}

/** A server may quote a login that it refuses, also in the base64 of AUTH PLAIN or AUTH LOGIN. */
function withoutSecrets(answer: string): string {
  const { user, password } = login();
  const encoded = [`\0${user}\0${password}`, password].map((text) => Buffer.from(text).toString("base64"));
  const secrets = password ? [...encoded, password] : [];
  return oneLine(redact(secrets.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), answer)));
}

async function send(via: Transporter, mail: Mail, shopName: string, signal: AbortSignal): Promise<Delivery> {
  try {
    const { response } = await via.sendMail({
      // As objects, so that no name or address is parsed as a list of addresses.
      from: { name: shopName, address: senderAddress() },
      to: { name: "", address: mail.to },
      subject: mail.subject,
      text: mailText(mail, shopName),
      html: mailHtml(mail, shopName),
      headers: { "Auto-Submitted": "auto-generated" },
      signal,
    });
    return { answer: withoutSecrets(response ?? "") };
  } catch (error) {
    const { response, message, code } = error as NodeJS.ErrnoException & { response?: string };
    return { fault: mailFault(error), answer: withoutSecrets(response || message || String(code)) };
  }
}

export function sendMail(mail: Mail, shopName: string, signal: AbortSignal): Promise<Delivery> {
  return send(pool(), mail, shopName, signal);
}

/** Tries the certificate and the login too, which a pooled connection has behind it. */
export function sendOnNewConnection(mail: Mail, shopName: string, signal: AbortSignal): Promise<Delivery> {
  return send(createTransport({ url: config().SMTP_URL, ...TIMEOUTS }), mail, shopName, signal);
}
