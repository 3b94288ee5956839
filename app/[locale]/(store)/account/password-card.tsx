import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountForm, FormInput } from "@/components/account/account-form";
import { NewPasswordInput } from "@/components/account/new-password-input";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { hasPassword } from "@/lib/accounts/passwords/change-password";
import type { Shopper } from "@/lib/accounts/shopper";
import { canMail } from "@/lib/platform/mail";
import { changePasswordAction } from "./actions";
import { LogInAgain } from "./log-in-again";

type Props = { shopper: Shopper; recentLogin: boolean };

export async function PasswordCard({
  shopper: { id, email, phone },
  recentLogin,
}: Props): Promise<ReactNode> {
  const login = email ?? phone;
  // There would be nothing to type beside it.
  if (!login) return null;
  const [t, hasOne] = await Promise.all([getTranslations("account"), hasPassword(id)]);
  const forgot = canMail(email) && (
    <Link href="/forgot" className="text-link text-sm">
      {t("login.forgot")}
    </Link>
  );
  return (
    <Card title={t("changePassword.title")} action={hasOne && forgot}>
      {!hasOne && <p className="mb-4 text-muted text-sm">{t("changePassword.none")}</p>}
      {hasOne || recentLogin ? (
        <AccountForm
          action={changePasswordAction}
          submit={t(hasOne ? "changePassword.submit" : "changePassword.set")}
          saved={t("changePassword.saved")}
        >
          {/* Tells a password manager whose password this is. */}
          <input hidden readOnly autoComplete="username" value={login} />
          <div className="grid gap-4 sm:grid-cols-2">
            {hasOne && (
              <FormInput
                name="currentPassword"
                label={t("changePassword.current")}
                type="password"
                autoComplete="current-password"
                required
              />
            )}
            <NewPasswordInput name="newPassword" label={t("changePassword.new")} />
          </div>
        </AccountForm>
      ) : (
        <LogInAgain />
      )}
    </Card>
  );
}
