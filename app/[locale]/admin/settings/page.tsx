import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { requireAdmin } from "@/app/[locale]/admin/guard";
import { titled } from "@/app/[locale]/admin/page-title";
import { PageHeader } from "@/components/admin/page-header";
import { Card } from "@/components/ui/card";
import { SettingsForm } from "./settings-form";

export const generateMetadata = titled("settings");

export default async function SettingsPage(): Promise<ReactNode> {
  await requireAdmin("/admin/settings");
  const t = await getTranslations("admin");
  return (
    <>
      <PageHeader title={t("nav.settings")} />
      <Card className="max-w-3xl">
        <SettingsForm submit={t("form.save")} />
      </Card>
    </>
  );
}
