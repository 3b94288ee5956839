"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useSecondsUntil } from "./use-seconds-until";

const DAY_SECONDS = 24 * 3600;

type Props = { until: number; label: string; className?: string };

/** The time left until an instant, on the server's clock. */
export function Countdown({ until, label, className = "" }: Props): ReactNode {
  const t = useTranslations("common");
  const seconds = useSecondsUntil(until);
  const days = Math.floor((seconds ?? 0) / DAY_SECONDS);
  const time =
    seconds === undefined ? "--:--:--" : new Date((seconds % DAY_SECONDS) * 1000).toISOString().slice(11, 19);
  return (
    <span
      role="timer"
      translate="no"
      aria-label={label}
      className={`whitespace-nowrap font-bold tabular-nums ${className}`}
    >
      {days > 0 ? t("daysAndTime", { days, time }) : time}
    </span>
  );
}
