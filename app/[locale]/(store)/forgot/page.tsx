import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountForm } from "@/components/account/account-form";
import { EmailInput } from "@/components/account/email-input";
import { EntryCard } from "@/components/account/entry-card";
import { Notice } from "@/components/ui/notice";
import { LINK_HOURS } from "@/lib/accounts/login/links";
import { mailIsOn } from "@/lib/platform/mail";
import { askForResetAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("account.forgot"))("title") };
}

export default async function ForgotPage(): Promise<ReactNode> {
  const t = await getTranslations("account");
  return (
    <EntryCard page="forgot">
      {mailIsOn() ? (
        <AccountForm
          action={askForResetAction}
          submit={t("forgot.submit")}
          saved={t("forgot.sent", { hours: LINK_HOURS.reset })}
          prominent
        >
          <EmailInput />
        </AccountForm>
      ) : (
        <Notice>{t("problem.noMail")}</Notice>
      )}
    </EntryCard>
  );
}
