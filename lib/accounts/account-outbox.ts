import { createTranslator } from "next-intl";
import { MESSAGES } from "@/lib/i18n/messages";
import { shopDb } from "@/lib/infra/db";
import type { LinkKind } from "@/lib/infra/generated/client";
import type { Mail } from "@/lib/infra/mail-layout";
import type { Outbox } from "@/lib/infra/mail-outbox";
import { settings } from "@/lib/infra/settings";
import { LINK_HOURS, makeLink } from "./links";
import { loadRecipients } from "./recipients";

// Anybody can have these sent to any address, so they carry no text of a shopper's, not even the nickname.
async function write(kind: LinkKind, userIds: number[]): Promise<Map<number, Mail>> {
  const values = { shop: (await settings()).name, hours: LINK_HOURS[kind] };
  const mails = new Map<number, Mail>();
  for (const user of await loadRecipients(userIds)) {
    if (user.blocked || (kind === "verify" && user.emailVerified)) continue;
    const { locale } = user;
    const t = createTranslator({ locale, messages: MESSAGES[locale], namespace: `mail.${kind}` });
    mails.set(user.id, {
      to: user.email,
      locale,
      subject: t("subject", values),
      lead: t("lead", values),
      facts: [],
      link: { label: t("link"), url: await makeLink(shopDb(), user, kind, "mail") },
      footer: t("footer"),
    });
  }
  return mails;
}

export const accountOutbox: Outbox<LinkKind> = { db: shopDb, table: "account_mail", about: "user_id", write };
