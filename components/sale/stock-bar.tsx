"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { claimedPercent, sumCounts, supplyOf } from "./counts";
import { useLiveSale } from "./live-sale";

const FILLS = {
  available: "bg-brand",
  allHeld: "bg-warning",
  forLine: "bg-warning",
  soldOut: "bg-line-strong",
  ended: "bg-line-strong",
};

/** The share of these items that is claimed, and what is left. */
export function StockBar({ itemIds, className }: { itemIds: number[]; className: string }): ReactNode {
  const t = useTranslations("store.stock");
  const { phase, items, beforeDraw, drawing } = useLiveSale();
  const counts = sumCounts(items, itemIds);
  const percent = claimedPercent(counts);
  const supply = supplyOf(counts);
  const open = supply === "allHeld" && counts.forLine > 0 ? "forLine" : supply;
  const label = phase === "ended" && supply !== "soldOut" ? "ended" : open;
  const isBeingDrawn = drawing && supply === "allHeld";
  if ((beforeDraw && phase !== "ended") || isBeingDrawn)
    return (
      <p className={`flex flex-wrap justify-between gap-x-2 text-muted tabular-nums ${className}`}>
        <span className="font-semibold text-ink">
          {isBeingDrawn ? t("drawing") : t("toDraw", { count: counts.available + counts.held })}
        </span>
        {counts.waiting > 0 && <span>{t("entries", { count: counts.waiting })}</span>}
      </p>
    );
  return (
    <div className={className}>
      <div className="h-1.5 overflow-hidden rounded-full bg-line/70">
        <div
          style={{ width: `${percent}%` }}
          className={`h-full rounded-full motion-safe:transition-[width] ${FILLS[label]}`}
        />
      </div>
      <p className="mt-1.5 flex flex-wrap justify-between gap-x-2 text-muted tabular-nums">
        <span className="font-semibold text-ink">
          {t(label, { count: counts.available || counts.forLine })}
        </span>
        {supply === "available" && percent > 0 && <span>{t("claimed", { percent })}</span>}
        {supply !== "available" && counts.waiting > 0 && (
          <span>{t("waiting", { count: counts.waiting })}</span>
        )}
      </p>
    </div>
  );
}
