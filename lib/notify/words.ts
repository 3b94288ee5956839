import { createTranslator } from "next-intl";
import type { Locale } from "@/lib/i18n/locales";
import { MESSAGES } from "@/lib/i18n/messages";

function translator(locale: Locale) {
  return createTranslator({ locale, messages: MESSAGES[locale], namespace: "mail" });
}

const translators: Partial<Record<Locale, ReturnType<typeof translator>>> = {};

/** The messages of mail.json. Kept, because a new translator parses each message again. */
export function wordsIn(locale: Locale): ReturnType<typeof translator> {
  translators[locale] ??= translator(locale);
  return translators[locale];
}
