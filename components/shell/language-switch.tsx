"use client";

import { Languages } from "lucide-react";
import { usePathname } from "next/navigation";
import { useLocale } from "next-intl";
import type { MouseEvent, ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { LANGUAGE_NAMES, LANGUAGE_TAGS, LOCALE_COOKIE, LOCALES, type Locale } from "@/lib/i18n/locales";

const YEAR_SECONDS = 365 * 24 * 3600;

function pick(locale: Locale, event: MouseEvent<HTMLAnchorElement>): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain http
  document.cookie = `${LOCALE_COOKIE}=${locale}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
  // Added only now, so that a public page's bytes never depend on its query.
  event.currentTarget.search = location.search;
}

export function LanguageSwitch(): ReactNode {
  const current = useLocale();
  const path = usePathname().slice(`/${current}`.length);
  return LOCALES.filter((locale) => locale !== current).map((locale) => (
    <a
      key={locale}
      href={`/${locale}${path}`}
      // Every order's page comes as a render of /orders/0, and React leaves an attribute as the server wrote it.
      ref={(link) => link?.setAttribute("href", `/${locale}${path}`)}
      lang={LANGUAGE_TAGS[locale]}
      hrefLang={LANGUAGE_TAGS[locale]}
      onClick={(event) => pick(locale, event)}
      className={buttonClass({ variant: "ghost", size: "sm", className: "whitespace-nowrap" })}
    >
      <Languages className="max-sm:hidden" />
      {LANGUAGE_NAMES[locale]}
    </a>
  ));
}
