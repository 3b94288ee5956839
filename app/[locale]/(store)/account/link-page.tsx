import type { Metadata } from "next";
import { useLocale, useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountForm } from "@/components/account/account-form";
import { EntryFrame } from "@/components/account/entry-card";
import type { FormAction } from "@/components/account/form-state";
import { Notice } from "@/components/ui/notice";
import type { LinkKind } from "@/lib/platform/generated/client";

// Where a reset or verification link leads.

const ONWARD = {
  reset: { used: "/login?with=password", void: "/forgot" },
  verify: { used: "", void: "/account" },
};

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
    <EntryFrame title={t("title")} lead={t("lead", { email: login })}>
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

export function ClosedLink({ kind, state }: { kind: LinkKind; state: "used" | "void" }): ReactNode {
  const t = useTranslations(`account.${kind}`);
  return (
    <EntryFrame title={t("title")}>
      <Notice tone={state === "used" ? "success" : "warning"}>{t(`${state}.text`)}</Notice>
      <p className="mt-4 text-center">
        {/* A full load, since who is logged in may just have changed. */}
        <a href={`/${useLocale()}${ONWARD[kind][state]}`} className="text-link">
          {t(`${state}.link`)}
        </a>
      </p>
    </EntryFrame>
  );
}
