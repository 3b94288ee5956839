import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/admin/page-header";
import { PageTabs } from "@/components/admin/page-tabs";

export function SettingsHeader({ tab }: { tab: "shop" | "delivery" | "login" }): ReactNode {
  const t = useTranslations("admin");
  const login = useTranslations("adminLogin");
  return (
    <>
      <PageHeader title={t("nav.settings")} />
      <PageTabs
        label={t("nav.settings")}
        tabs={[
          { href: "/admin/settings", label: t("settings.general"), current: tab === "shop" },
          { href: "/admin/settings/delivery", label: t("delivery.title"), current: tab === "delivery" },
          { href: "/admin/settings/login", label: login("title"), current: tab === "login" },
        ]}
      />
    </>
  );
}
