import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { LinkPage, type LinkProps, linkMetadata } from "@/app/[locale]/(store)/account/link-page";
import { resetPasswordAction } from "@/app/[locale]/(store)/reset/actions";
import { NewPasswordInput } from "@/components/account/new-password-input";

export function generateMetadata(): Promise<Metadata> {
  return linkMetadata("reset");
}

export default async function ResetPage({ params }: LinkProps): Promise<ReactNode> {
  const t = await getTranslations("account.changePassword");
  return (
    <LinkPage kind="reset" params={params} action={resetPasswordAction}>
      <NewPasswordInput name="password" label={t("new")} />
    </LinkPage>
  );
}
