"use client";

import { CloudOff } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { EmptyState } from "./empty-state";

/** The default export of an error.tsx. */
export function ErrorPage(): ReactNode {
  const t = useTranslations("common.error");
  return (
    <EmptyState
      as="h1"
      icon={CloudOff}
      title={t("title")}
      action={
        // Not Button, whose file would bring a second copy of next/link to every page.
        <button
          type="button"
          onClick={() => location.reload()}
          className="min-h-11 cursor-pointer rounded-control bg-brand px-4 font-semibold text-sm text-white hover:bg-brand-strong"
        >
          {t("retry")}
        </button>
      }
    >
      {t("text")}
    </EmptyState>
  );
}
