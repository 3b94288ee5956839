"use client";

import { Languages } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { useHydrated } from "@/components/ui/use-hydrated";
import { inLanguage } from "@/lib/accounts/login/return-path";
import { LANGUAGE_NAMES, LANGUAGE_TAGS, LOCALE_COOKIE, LOCALES, type Locale } from "@/lib/i18n/locales";

const YEAR_SECONDS = 365 * 24 * 3600;

function pick(locale: Locale): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http
  document.cookie = `${LOCALE_COOKIE}=${locale}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}

/** The page that it returns to changes its language too. */
function queryIn(locale: Locale, search: string): string {
  const query = new URLSearchParams(search);
  const next = query.get("next");
  if (next) query.set("next", inLanguage(next, locale));
  return search && `?${query}`;
}

export function LanguageSwitch(): ReactNode {
  const current = useLocale();
  const path = usePathname();
  const query = useSearchParams();
  // Only in the browser, so that a public page's bytes never depend on its query.
  const search = useHydrated() ? String(query) : "";
  const hrefIn = (locale: Locale): string => inLanguage(path, locale) + queryIn(locale, search);
  return LOCALES.filter((locale) => locale !== current).map((locale) => (
    <a
      key={locale}
      href={hrefIn(locale)}
      // Every order's page comes as a render of /orders/0, and React leaves an attribute as the server wrote it.
      ref={(link) => link?.setAttribute("href", hrefIn(locale))}
      lang={LANGUAGE_TAGS[locale]}
      hrefLang={LANGUAGE_TAGS[locale]}
      onClick={() => pick(locale)}
      className={buttonClass({ variant: "ghost", size: "sm", className: "whitespace-nowrap" })}
    >
      <Languages className="max-sm:hidden" />
      <span translate="no">{LANGUAGE_NAMES[locale]}</span>
    </a>
  ));
}
