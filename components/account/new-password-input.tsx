import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "@/lib/accounts/fields";
import { FormInput } from "./account-form";

export function NewPasswordInput({ name, label }: { name: string; label: string }): ReactNode {
  const hint = useTranslations("account")("passwordHint", {
    min: MIN_PASSWORD_LENGTH,
    max: MAX_PASSWORD_LENGTH,
  });
  return <FormInput {...{ name, label, hint }} type="password" autoComplete="new-password" required />;
}
