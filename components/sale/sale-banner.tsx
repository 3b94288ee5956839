"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Countdown } from "@/components/me/countdown";
import { DateTime } from "@/components/ui/date-time";
import { PhaseBadge } from "@/components/ui/status-badge";
import type { Phase } from "@/lib/base/wire";
import { useLiveSale } from "./live-sale";

const LOOKS: Record<Phase, string> = {
  draft: "bg-ink text-white",
  coming: "bg-ink text-white",
  live: "bg-linear-to-br from-brand to-brand-strong text-white",
  paused: "bg-ink text-white",
  ended: "bg-line text-ink",
};

const SHAPES = {
  /** Across the top of a sale's page. */
  wide: "p-5 sm:p-8 [--timer:min(1.5rem,7vw)] sm:[--timer:2.5rem]",
  /** Beside a sale's listings on the home page. */
  side: "p-5 [--timer:min(1.5rem,7vw)] lg:flex-col lg:flex-nowrap lg:items-start lg:p-6 lg:[--timer:1.875rem]",
  /** Above a listing's price. */
  slim: "px-4 py-3 [--timer:min(1.5rem,7vw)]",
};

/** A sale's phase and its countdown, around its name. */
export function SaleBanner({
  shape,
  children,
}: {
  shape: keyof typeof SHAPES;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations("store.timer");
  const { phase, mode, startTime, endTime, drawTime, beforeDraw } = useLiveSale();
  const timer = mode !== "race" && beforeDraw && (phase === "live" || phase === "paused") ? mode : phase;
  const nextEvent = timer === mode ? (drawTime as number) : endTime;
  const instant = phase === "coming" || phase === "draft" ? startTime : nextEvent;
  return (
    <div
      className={`flex flex-wrap items-center justify-between gap-x-6 gap-y-3 rounded-card **:outline-current ${LOOKS[phase]} ${SHAPES[shape]}`}
    >
      <div className={`min-w-0 max-w-full space-y-2 ${shape === "slim" ? "flex-1 basis-24" : ""}`}>
        <PhaseBadge phase={phase} />
        {children}
      </div>
      <p className="flex flex-col text-xs">
        <span className="font-medium">{t(timer)}</span>
        {phase !== "ended" && phase !== "draft" && (
          <Countdown until={instant} label={t(timer)} className="text-(length:--timer) leading-tight" />
        )}
        <DateTime zone value={instant} />
      </p>
    </div>
  );
}
