import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { FormInput } from "@/components/account/account-form";
import { EmailInput } from "@/components/account/email-input";
import { EntryLink } from "@/components/login/entry-link";
import { PasswordForm } from "@/components/login/password-form";
import { mailIsOn, smsIsOn } from "@/lib/platform/mail";
import { logInAction } from "./actions";
import { EntryPage } from "./entry-page";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("account.login"))("title") };
}

export default async function LoginPage(): Promise<ReactNode> {
  const t = await getTranslations();
  return (
    <EntryPage page="login">
      <PasswordForm action={logInAction} submit={t("account.login.submit")}>
        <EmailInput label={smsIsOn() ? t("login.label.either") : undefined} />
        <FormInput
          name="password"
          label={t("account.password")}
          type="password"
          autoComplete="current-password"
          required
        />
      </PasswordForm>
      <p className="mt-4 text-center text-muted text-sm">
        {mailIsOn() ? (
          <EntryLink href="/forgot">{t("account.login.forgot")}</EntryLink>
        ) : (
          t("account.login.askTheShop")
        )}
      </p>
    </EntryPage>
  );
}
