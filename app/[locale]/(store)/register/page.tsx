import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { EntryPage } from "@/app/[locale]/(store)/login/entry-page";
import { FormInput } from "@/components/account/account-form";
import { EmailInput } from "@/components/account/email-input";
import { NewPasswordInput } from "@/components/account/new-password-input";
import { PasswordForm } from "@/components/login/password-form";
import { registerAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("account.register"))("title") };
}

export default async function RegisterPage(): Promise<ReactNode> {
  const t = await getTranslations("account");
  return (
    <EntryPage page="register">
      <PasswordForm action={registerAction} submit={t("register.submit")} challenged>
        <EmailInput />
        <NewPasswordInput name="password" label={t("password")} />
        <FormInput name="nickname" label={t("register.nickname")} autoComplete="nickname" />
      </PasswordForm>
    </EntryPage>
  );
}
