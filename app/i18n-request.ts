import { notFound } from "next/navigation";
import { locale as localeInPath } from "next/root-params";
import { getRequestConfig } from "next-intl/server";
import { isLocale, type Locale } from "@/lib/i18n/locales";
import { MESSAGES, type Messages } from "@/lib/i18n/messages";
import { settings } from "@/lib/shop/settings";

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}

// The language comes from the path alone, never from a header: public pages are cached by their path.
// Server actions and route handlers cannot read it here, and call getTranslations({ locale }).
export default getRequestConfig(async ({ locale: given }) => {
  const locale = given ?? (await localeInPath());
  if (!isLocale(locale)) notFound();
  return { locale, messages: MESSAGES[locale], timeZone: (await settings()).timeZone };
});
