import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";

export function OpenIdLink({ name, next }: { name: string; next: string }): ReactNode {
  const query = new URLSearchParams({ next, locale: useLocale() });
  return (
    <a href={`/api/login/oidc?${query}`} className={buttonClass({ variant: "secondary", size: "lg" })}>
      {useTranslations("login")("openId", { name })}
    </a>
  );
}
