import { en } from "./en";
import type { Locale } from "./locales";
import { zh } from "./zh";

export type Messages = typeof en;

/** A message that is missing in Chinese is a type error. */
export const MESSAGES: Record<Locale, Messages> = { en, zh };
