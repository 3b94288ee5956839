import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { leaveFor } from "@/app/[locale]/(store)/account/leave";
import { currentShopper } from "@/app/session";
import { AccountForm, FormInput } from "@/components/account/account-form";
import { EmailInput } from "@/components/account/email-input";
import { EntryCard, withNext } from "@/components/account/entry-card";
import { Link } from "@/components/ui/link";
import { returnPath } from "@/lib/accounts/login/return-path";
import { mailIsOn } from "@/lib/platform/mail";
import { logInAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("account.login"))("title") };
}

type Props = { searchParams: Promise<{ next?: unknown }> };

export default async function LoginPage({ searchParams }: Props): Promise<ReactNode> {
  const next = returnPath((await searchParams).next);
  if (await currentShopper()) return leaveFor(next ?? `/${await getLocale()}`);
  const t = await getTranslations("account");
  return (
    <EntryCard page="login" next={next}>
      <AccountForm action={logInAction} submit={t("login.submit")} prominent>
        <EmailInput />
        <FormInput
          name="password"
          label={t("password")}
          type="password"
          autoComplete="current-password"
          required
        />
      </AccountForm>
      <p className="mt-4 text-center text-muted text-sm">
        {mailIsOn() ? (
          <Link href={withNext("/forgot", next)} className="text-link">
            {t("login.forgot")}
          </Link>
        ) : (
          t("login.askTheShop")
        )}
      </p>
    </EntryCard>
  );
}
