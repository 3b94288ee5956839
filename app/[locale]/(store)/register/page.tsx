import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { leaveFor } from "@/app/[locale]/(store)/account/leave";
import { currentShopper } from "@/app/session";
import { AccountForm, FormInput } from "@/components/account/account-form";
import { EmailInput } from "@/components/account/email-input";
import { EntryCard } from "@/components/account/entry-card";
import { NewPasswordInput } from "@/components/account/new-password-input";
import { returnPath } from "@/lib/accounts/login/return-path";
import { registerAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("account.register"))("title") };
}

type Props = { searchParams: Promise<{ next?: unknown }> };

export default async function RegisterPage({ searchParams }: Props): Promise<ReactNode> {
  const next = returnPath((await searchParams).next);
  if (await currentShopper()) return leaveFor(next ?? `/${await getLocale()}`);
  const t = await getTranslations("account");
  return (
    <EntryCard page="register" next={next}>
      <AccountForm action={registerAction} submit={t("register.submit")} prominent>
        <EmailInput />
        <NewPasswordInput name="password" label={t("password")} />
        <FormInput name="nickname" label={t("register.nickname")} autoComplete="nickname" />
      </AccountForm>
    </EntryCard>
  );
}
