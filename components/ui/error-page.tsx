"use client";

import { CloudOff } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "./button";
import { EmptyState } from "./empty-state";

/** The default export of an error.tsx. */
export function ErrorPage(): ReactNode {
  const t = useTranslations("common.error");
  return (
    <EmptyState
      as="h1"
      icon={CloudOff}
      title={t("title")}
      action={<Button onClick={() => location.reload()}>{t("retry")}</Button>}
    >
      {t("text")}
    </EmptyState>
  );
}
