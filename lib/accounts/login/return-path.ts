import { LOCALES, type Locale } from "@/lib/i18n/locales";

const LANGUAGE_PREFIX = new RegExp(`^/(?:${LOCALES.join("|")})(?=$|[/?#])`);
/** Also of the columns that keep one. */
const MAX_LENGTH = 2000;
const ORIGIN = "http://shop.invalid";

/** `next` as a path that a browser keeps inside the shop, or undefined if it is anything else. */
export function returnPath(next: unknown): string | undefined {
  if (typeof next !== "string" || !next.startsWith("/") || !URL.canParse(next, ORIGIN)) return undefined;
  // Read as a browser reads it: backslashes are slashes, tabs vanish, and "/.//host" becomes "//host".
  const { origin, pathname, search, hash } = new URL(next, ORIGIN);
  const path = pathname + search + hash;
  return origin === ORIGIN && !path.startsWith("//") && path.length <= MAX_LENGTH ? path : undefined;
}

/** The same page in that language. */
export function inLanguage(path: string, locale: Locale): string {
  return path.replace(LANGUAGE_PREFIX, `/${locale}`);
}
