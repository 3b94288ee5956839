export const LOCALES = ["en", "zh"] as const;
export type Locale = (typeof LOCALES)[number];
export const DEFAULT_LOCALE: Locale = "en";
/** Remembers the language that a visitor picked, for addresses without a language prefix. */
export const LOCALE_COOKIE = "seckill_locale";

export function isLocale(value: unknown): value is Locale {
  return LOCALES.includes(value as Locale);
}

/** For `lang` attributes: plain "zh" leaves the script, and so the font, to chance. */
export const LANGUAGE_TAGS: Record<Locale, string> = { en: "en", zh: "zh-Hans" };

/** Each language in its own words. */
export const LANGUAGE_NAMES: Record<Locale, string> = { en: "English", zh: "中文" };

/** The language of an account, which may be one that the shop no longer has. */
export function localeOf({ locale }: { locale: string }): Locale {
  return isLocale(locale) ? locale : DEFAULT_LOCALE;
}
