import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ClosedLink, LinkForm, type LinkProps, linkMetadata } from "@/app/[locale]/(store)/account/link-page";
import { resetPasswordAction } from "@/app/[locale]/(store)/reset/actions";
import { NewPasswordInput } from "@/components/account/new-password-input";
import { readLink } from "@/lib/accounts/login/links";

export function generateMetadata(): Promise<Metadata> {
  return linkMetadata("reset");
}

export default async function ResetPage({ params }: LinkProps): Promise<ReactNode> {
  const { token } = await params;
  const [found, t] = await Promise.all([readLink("reset", token), getTranslations("account.changePassword")]);
  if (found.state !== "open") return <ClosedLink kind="reset" found={found} />;
  return (
    <LinkForm kind="reset" token={token} login={found.login} action={resetPasswordAction}>
      <NewPasswordInput name="password" label={t("new")} />
    </LinkForm>
  );
}
