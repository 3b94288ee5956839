import { loadShoppers, type Shopper } from "@/lib/accounts/shopper";
import { type Locale, localeOf } from "@/lib/i18n/locales";
import { canMail } from "@/lib/platform/mail";

export type Recipient = Shopper & { locale: Locale };

/** Those of the accounts that can receive mail. */
export async function loadRecipients(ids: number[]): Promise<Recipient[]> {
  return (await loadShoppers(ids))
    .filter(({ email }) => canMail(email))
    .map((shopper) => ({ ...shopper, locale: localeOf(shopper) }));
}
