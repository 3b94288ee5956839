import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { identity } from "@/lib/platform/identity";

export function DemoBanner(): ReactNode {
  const t = useTranslations("common");
  return (
    identity().demo && (
      <aside className="bg-ink px-4 py-1.5 text-center text-white text-xs">{t("demo")}</aside>
    )
  );
}
