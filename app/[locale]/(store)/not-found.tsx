import { SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ReloadWhenBack } from "@/components/shell/reload-when-back";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound(): ReactNode {
  const t = useTranslations("common");
  return (
    <>
      <ReloadWhenBack />
      <EmptyState
        as="h1"
        icon={SearchX}
        title={t("notFound.title")}
        action={<ButtonLink href="/">{t("notFound.home")}</ButtonLink>}
      >
        {t("notFound.text")}
      </EmptyState>
    </>
  );
}
