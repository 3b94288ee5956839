import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { OrderStatus, Phase } from "@/lib/base/wire";
import { Badge } from "./badge";
import type { Tone } from "./tone";

const PHASE_TONES: Record<Phase, Tone> = {
  draft: "neutral",
  coming: "info",
  live: "brand",
  paused: "warning",
  ended: "neutral",
};

export const ORDER_TONES: Record<OrderStatus, Tone> = {
  unpaid: "warning",
  paid: "success",
  shipped: "info",
  cancelled: "neutral",
  expired: "neutral",
  refunded: "neutral",
};

export function PhaseBadge({ phase }: { phase: Phase }): ReactNode {
  return (
    <Badge tone={PHASE_TONES[phase]}>
      {phase === "live" && <span className="size-1.5 rounded-full bg-current" />}
      {useTranslations("common.phase")(phase)}
    </Badge>
  );
}

export function OrderStatusBadge({ status }: { status: OrderStatus }): ReactNode {
  return <Badge tone={ORDER_TONES[status]}>{useTranslations("common.orderStatus")(status)}</Badge>;
}
