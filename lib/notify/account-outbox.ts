import { createTranslator } from "next-intl";
import { LINK_HOURS, makeLink } from "@/lib/accounts/login/links";
import { MESSAGES } from "@/lib/i18n/messages";
import type { LinkKind } from "@/lib/platform/generated/client";
import { shopDb } from "@/lib/platform/mysql/db";
import { settings } from "@/lib/shop/settings";
import type { Mail } from "./mail-layout";
import type { Outbox } from "./mail-outbox";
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
