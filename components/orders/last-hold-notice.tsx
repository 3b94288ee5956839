import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";

/** Rendered on the server and handed to a shell, which then needs none of the `store` messages. */
export function LastHoldNotice(): ReactNode {
  const t = useTranslations("store.message");
  return <Notice tone="warning">{t("lastHold", { limit: MAX_RELEASED_HOLDS })}</Notice>;
}
