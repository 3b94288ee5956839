import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountForm } from "@/components/account/account-form";
import { EntryFrame } from "@/components/account/entry-card";
import type { FormAction } from "@/components/account/form-state";
import { Notice } from "@/components/ui/notice";
import { readLink } from "@/lib/accounts/login/links";
import type { LinkKind } from "@/lib/platform/generated/client";

const ONWARD = {
  reset: { used: "/login", void: "/forgot" },
  verify: { used: "", void: "/account" },
};

export type LinkProps = { params: Promise<{ token: string }> };

export async function linkMetadata(kind: LinkKind): Promise<Metadata> {
  return { title: (await getTranslations(`account.${kind}`))("title"), robots: { index: false } };
}

type Props = LinkProps & { kind: LinkKind; action: FormAction; children?: ReactNode };

/** Where a reset or verification link leads. Only sending its form uses the link up. */
export async function LinkPage({ kind, params, action, children }: Props): Promise<ReactNode> {
  const { token } = await params;
  const [found, locale, t] = await Promise.all([
    readLink(kind, token),
    getLocale(),
    getTranslations(`account.${kind}`),
  ]);
  if (found.state === "open") {
    return (
      <EntryFrame title={t("title")} lead={t("lead", { email: found.email })}>
        <AccountForm action={action} submit={t("submit")} prominent>
          <input type="hidden" name="token" value={token} />
          {/* Tells a password manager whose password this is. */}
          <input hidden readOnly autoComplete="username" value={found.email} />
          {children}
        </AccountForm>
      </EntryFrame>
    );
  }
  const { state } = found;
  return (
    <EntryFrame title={t("title")}>
      <Notice tone={state === "used" ? "success" : "warning"}>{t(`${state}.text`)}</Notice>
      <p className="mt-4 text-center">
        {/* A full load, since who is logged in may just have changed. */}
        <a href={`/${locale}${ONWARD[kind][state]}`} className="text-link">
          {t(`${state}.link`)}
        </a>
      </p>
    </EntryFrame>
  );
}
