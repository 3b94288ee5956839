import { DEFAULT_LOCALE, isLocale, type Locale } from "@/lib/i18n/locales";
import { canMail } from "@/lib/infra/mail";
import { loadShoppers, type Shopper } from "./shopper";

export type Recipient = Shopper & { locale: Locale };

export function localeOf({ locale }: { locale: string }): Locale {
  return isLocale(locale) ? locale : DEFAULT_LOCALE;
}

/** Those of the accounts that can receive mail. */
export async function loadRecipients(ids: number[]): Promise<Recipient[]> {
  return (await loadShoppers(ids))
    .filter(({ email }) => canMail(email))
    .map((shopper) => ({ ...shopper, locale: localeOf(shopper) }));
}
