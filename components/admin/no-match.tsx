import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

export function NoMatch(): ReactNode {
  const t = useTranslations("admin.list");
  return (
    <EmptyState icon={SearchX} title={t("noMatch")}>
      {t("noMatchText")}
    </EmptyState>
  );
}
