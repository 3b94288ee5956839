"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { loginPath } from "@/components/shell/login-path";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

/** Stands in for a form that needs a recent login. */
export function LogInAgain(): ReactNode {
  const t = useTranslations("account.again");
  const here = [usePathname(), String(useSearchParams())].filter(Boolean).join("?");
  const href = `${loginPath(here)}&again=1`;
  return (
    <div className="flex flex-col gap-3">
      <Notice role="none">{t("text")}</Notice>
      <ButtonLink variant="secondary" href={href} className="sm:self-start">
        {t("link")}
      </ButtonLink>
    </div>
  );
}
