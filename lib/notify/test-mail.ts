import { createTranslator } from "next-intl";
import { type Throttled, take } from "@/lib/accounts/throttle";
import { MESSAGES } from "@/lib/i18n/messages";
import { publicUrl } from "@/lib/platform/config";
import { settings } from "@/lib/shop/settings";
import { noteDeliveries } from "./mail-health";
import { type Delivery, sendOnNewConnection } from "./mail-transport";
import { loadRecipients } from "./recipients";

const TIMEOUT_MS = 20_000;

/** Sends an admin a mail past the outbox, so that they see the server's answer at once. */
export async function sendTestMail(adminId: number): Promise<Delivery | Throttled | { refused: "noMail" }> {
  const [admin] = await loadRecipients([adminId]);
  if (!admin) return { refused: "noMail" };
  const throttled = await take([["testMails", String(adminId)]]);
  if (throttled) return throttled;
  const { locale, email } = admin;
  const { name: shop } = await settings();
  const t = createTranslator({ locale, messages: MESSAGES[locale], namespace: "mail.test" });
  const mail = {
    to: email,
    locale,
    subject: t("subject", { shop }),
    lead: t("lead"),
    facts: [],
    link: { label: t("link"), url: `${publicUrl()}/${locale}/admin/health` },
    footer: t("footer"),
  };
  const delivery = await sendOnNewConnection(mail, shop, AbortSignal.timeout(TIMEOUT_MS));
  await noteDeliveries([delivery]);
  return delivery;
}
