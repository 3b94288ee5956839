"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import { Badge } from "@/components/ui/badge";

/** Says `label` until the deadline, if there is one, and then that the time is up. */
export function UnpaidBadge({ label, payBy }: { label: string; payBy: number | undefined }): ReactNode {
  const t = useTranslations("common");
  const over = useSecondsUntil(payBy ?? 0) === 0 && payBy !== undefined;
  return <Badge tone={over ? "neutral" : "warning"}>{over ? t("orderStatus.expired") : label}</Badge>;
}
