import type { Metadata } from "next";
import { useLocale, useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountForm } from "@/components/account/account-form";
import { EntryFrame } from "@/components/account/entry-card";
import type { FormAction } from "@/components/account/form-state";
import { loginPath } from "@/components/shell/login-path";
import { Notice } from "@/components/ui/notice";
import { shownContact } from "@/lib/accounts/identities/shown-contact";
import type { LinkState } from "@/lib/accounts/login/links";
import { inLanguage } from "@/lib/accounts/login/return-path";
import type { Locale } from "@/lib/i18n/locales";
import type { LinkKind } from "@/lib/platform/generated/client";

// Where a reset or verification link leads.

/** Where the shopper was going when they asked for the link, in the language that they read now. */
export function wayBack(found: LinkState, locale: Locale): string | undefined {
  return "link" in found && found.link.returnPath ? inLanguage(found.link.returnPath, locale) : undefined;
}

export type LinkProps = { params: Promise<{ token: string }> };

export async function linkMetadata(kind: LinkKind): Promise<Metadata> {
  return { title: (await getTranslations(`account.${kind}`))("title"), robots: { index: false } };
}

type FormProps = {
  kind: LinkKind;
  token: string;
  /** The account's email or phone. */
  login: string;
  action: FormAction;
  after?: ReactNode;
  children?: ReactNode;
};

/** Only sending this uses the link up. */
export function LinkForm({ kind, token, login, action, after, children }: FormProps): ReactNode {
  const t = useTranslations(`account.${kind}`);
  return (
    <EntryFrame title={t("title")} lead={t("lead", { email: shownContact(login) })}>
      <AccountForm action={action} submit={t("submit")} prominent>
        <input type="hidden" name="token" value={token} />
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={login} />
        {children}
      </AccountForm>
      {after}
    </EntryFrame>
  );
}

export function ClosedLink({ kind, found }: { kind: LinkKind; found: LinkState }): ReactNode {
  const t = useTranslations(`account.${kind}`);
  const locale = useLocale();
  const home = `/${locale}`;
  const next = wayBack(found, locale) ?? home;
  const state = found.state === "used" ? "used" : "void";
  const onward = {
    reset: { used: `${home}${loginPath(next)}&with=password`, void: `${home}/forgot` },
    verify: { used: next, void: `${home}/account` },
  };
  return (
    <EntryFrame title={t("title")}>
      <Notice tone={state === "used" ? "success" : "warning"}>{t(`${state}.text`)}</Notice>
      <p className="mt-4 text-center">
        {/* A full load, since who is logged in may just have changed. */}
        <a href={onward[kind][state]} className="text-link">
          {t(`${state}.link`)}
        </a>
      </p>
    </EntryFrame>
  );
}
