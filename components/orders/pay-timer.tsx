"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Countdown } from "@/components/me/countdown";
import { useSecondsUntil } from "@/components/me/use-seconds-until";

/** `className` goes on the digits. */
export function PayTimer({ payBy, className }: { payBy: number; className?: string }): ReactNode {
  const t = useTranslations("common.payTimer");
  if (useSecondsUntil(payBy) === 0) return <span>{t("over")}</span>;
  return (
    <span>
      <span>{`${t("label")} `}</span>
      <Countdown until={payBy} label={t("label")} className={className} />
    </span>
  );
}
