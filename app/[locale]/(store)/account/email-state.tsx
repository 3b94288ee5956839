import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { askForVerificationAction } from "@/app/[locale]/(store)/verify/actions";
import { AccountForm } from "@/components/account/account-form";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { Shopper } from "@/lib/accounts/shopper";

export function EmailState({ shopper: { email, emailVerified } }: { shopper: Shopper }): ReactNode {
  const t = useTranslations("account.emailState");
  if (emailVerified) {
    return (
      <Notice tone="success" role="none">
        {t("verified")}
      </Notice>
    );
  }
  return (
    <Card title={t("title")}>
      <AccountForm action={askForVerificationAction} submit={t("submit")} saved={t("sent")}>
        <p className="wrap-anywhere text-muted text-sm">{t("unverified", { email })}</p>
      </AccountForm>
    </Card>
  );
}
