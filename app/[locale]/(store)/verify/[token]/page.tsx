import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { requestSource } from "@/app/[locale]/(store)/account/answer";
import {
  ClosedLink,
  LinkForm,
  type LinkProps,
  linkMetadata,
  wayBack,
} from "@/app/[locale]/(store)/account/link-page";
import { verifyEmailAction } from "@/app/[locale]/(store)/verify/actions";
import { currentShopper } from "@/app/session";
import { FormInput } from "@/components/account/account-form";
import { CodeLogin } from "@/components/login/code-login";
import { holdsAccount } from "@/lib/accounts/identities/verify-email";
import { readLink } from "@/lib/accounts/login/links";
import { canMail } from "@/lib/platform/mail";

export function generateMetadata(): Promise<Metadata> {
  return linkMetadata("verify");
}

export default async function VerifyPage({ params }: LinkProps): Promise<ReactNode> {
  const { token } = await params;
  const found = await readLink("verify", token);
  if (found.state !== "open") return <ClosedLink kind="verify" found={found} />;
  const form = { kind: "verify", token, login: found.login, action: verifyEmailAction } as const;
  if (holdsAccount(found, { source: await requestSource(), holder: await currentShopper() }))
    return <LinkForm {...form} />;

  const [t, locale] = await Promise.all([getTranslations("account"), getLocale()]);
  const byCode = canMail(found.login) && (
    <div className="mt-5 flex flex-col gap-3 border-t pt-5 [&_button[type=submit]]:self-stretch">
      <p className="text-muted text-sm">{t("verify.noPassword")}</p>
      <CodeLogin
        recipients={{ email: true, phone: false }}
        only={found.login}
        submit={t("verify.byCode")}
        next={wayBack(found, locale) ?? `/${locale}/account`}
      />
    </div>
  );
  return (
    <LinkForm {...form} after={byCode}>
      <FormInput
        name="password"
        label={t("password")}
        hint={t("verify.passwordHint")}
        type="password"
        autoComplete="current-password"
        required
      />
    </LinkForm>
  );
}
