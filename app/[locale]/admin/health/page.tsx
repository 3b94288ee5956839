import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { requireAdmin } from "@/app/[locale]/admin/guard";
import { titled } from "@/app/[locale]/admin/page-title";
import { AuditCard } from "@/components/admin/health/audit-card";
import { TroubleSigns } from "@/components/admin/health/trouble-signs";
import { PageHeader } from "@/components/admin/page-header";
import { auditState } from "@/lib/audit/last-audit";
import { readTrouble } from "@/lib/audit/trouble";
import { runAuditAction } from "./actions";

export const generateMetadata = titled("health");

export default async function HealthPage(): Promise<ReactNode> {
  await requireAdmin("/admin/health");
  const [t, trouble, audit] = await Promise.all([
    getTranslations("health"),
    readTrouble(),
    // The signs say which server is down.
    auditState().catch(() => undefined),
  ]);
  return (
    <>
      <PageHeader title={t("title")}>{t("text")}</PageHeader>
      <div className="grid gap-6">
        <TroubleSigns trouble={trouble} />
        {audit && <AuditCard {...audit} run={runAuditAction} />}
      </div>
    </>
  );
}
