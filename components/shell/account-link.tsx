"use client";

import { UserRound } from "lucide-react";
import { usePathname, useSelectedLayoutSegment } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useMe } from "@/components/me/me-provider";
import { ButtonLink } from "@/components/ui/button";
import { Picture } from "@/components/ui/picture";
import { loginPath } from "./login-path";

const WORTH_RETURNING_TO = ["sales", "goods"];

export function AccountLink(): ReactNode {
  const t = useTranslations("common.nav");
  const { user } = useMe();
  const path = usePathname();
  const section = useSelectedLayoutSegment() ?? "sales";
  if (user === null) {
    return (
      <ButtonLink
        variant="secondary"
        size="sm"
        href={WORTH_RETURNING_TO.includes(section) ? loginPath(path) : "/login"}
        className="whitespace-nowrap"
      >
        {t("login")}
      </ButtonLink>
    );
  }
  return (
    <ButtonLink variant="ghost" size="sm" href="/account">
      {user?.avatar ? <Picture src={user.avatar} className="size-6 rounded-full" /> : <UserRound />}
      <span className="sr-only">{t("account")}</span>
      <span className="max-w-36 truncate max-sm:hidden">{user?.nickname}</span>
    </ButtonLink>
  );
}
