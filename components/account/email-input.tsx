import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FormInput } from "./account-form";

/** Also sends the page's language, in which the account's mail is written. */
export function EmailInput({ label, hint }: { label?: string; hint?: string }): ReactNode {
  const t = useTranslations("account");
  // Not type="email", with which a browser rewrites full-width characters before the shop sees them.
  return (
    <>
      <input type="hidden" name="locale" value={useLocale()} />
      <FormInput
        name="email"
        label={label ?? t("email")}
        hint={hint}
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        required
      />
    </>
  );
}
