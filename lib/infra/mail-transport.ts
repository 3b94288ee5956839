import { createTransport } from "nodemailer";
import { z } from "zod";
import { once } from "@/lib/base/once";
import { config, publicUrl } from "./config";
import { type Mail, mailHtml, mailText } from "./mail-layout";

const LOGIN_REQUIRED = 530;

const transport = once("mailTransport", () =>
  createTransport({
    url: config().SMTP_URL,
    pool: true,
    maxConnections: 4,
    // The outbox does the retrying.
    maxRequeues: 0,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: 30_000,
  }),
);

/** Most providers accept only the login's own address as the sender. */
function senderAddress(): string {
  const { MAIL_FROM, SMTP_URL } = config();
  const login = decodeURIComponent(new URL(SMTP_URL as string).username);
  const candidates = [MAIL_FROM, login, `no-reply@${new URL(publicUrl()).hostname}`];
  return candidates.find((address) => z.email().safeParse(address).success) ?? "no-reply@localhost";
}

export async function sendMail(mail: Mail, shopName: string, signal: AbortSignal): Promise<void> {
  await transport().sendMail({
    // As objects, so that no name or address is parsed as a list of addresses.
    from: { name: shopName, address: senderAddress() },
    to: { name: "", address: mail.to },
    subject: mail.subject,
    text: mailText(mail, shopName),
    html: mailHtml(mail, shopName),
    headers: { "Auto-Submitted": "auto-generated" },
    signal,
  });
}

/** Of this recipient or this message. A refused login or sender is the shop's to mend, and its mail waits. */
export function isRefusedForGood(error: unknown): boolean {
  const { responseCode = 0, command } = error as { responseCode?: number; command?: string };
  return (
    responseCode >= 500 && responseCode !== LOGIN_REQUIRED && (command === "RCPT TO" || command === "DATA")
  );
}
