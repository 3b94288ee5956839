import { config } from "./config";

// A rehearsal is its own crowd's mail server. The crowd's addresses name its port, and the shop mails them only if
// its SMTP_URL names that port too. So their mail reaches no real server, even after a restart with other settings.

/** With no login and no options, which could name another host. */
const LOOPBACK_SMTP = /^smtp:\/\/(?:127\.0\.0\.1|localhost):(\d+)\/?$/i;
const DEMO_DOMAIN = /[@.]demo\.example$/;

export function loopbackMailPort(): number | undefined {
  return Number(LOOPBACK_SMTP.exec(config().SMTP_URL ?? "")?.[1]) || undefined;
}

export function rehearsalDomain(port: number): string {
  return `port-${port}.demo.example`;
}

export function hasNoMailbox(email: string): boolean {
  if (!DEMO_DOMAIN.test(email)) return false;
  const port = loopbackMailPort();
  return !port || !email.endsWith(`@${rehearsalDomain(port)}`);
}
