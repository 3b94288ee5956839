import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { PhaseBadge } from "@/components/ui/status-badge";
import type { GoodsOffer } from "./offers";

export function OfferBadge({ offer: { phase, supply } }: { offer: GoodsOffer }): ReactNode {
  const t = useTranslations("store.goods");
  if (supply === "available") return <PhaseBadge phase={phase} />;
  return <Badge tone={supply === "allHeld" ? "warning" : "neutral"}>{t(supply)}</Badge>;
}
