import { UsersRound } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { type ListProps, listQuery } from "@/app/[locale]/admin/list-query";
import { requireSale, type SaleProps } from "@/app/[locale]/admin/sales/sale-page";
import { ListControls } from "@/components/admin/list-controls";
import { PageHeader } from "@/components/admin/page-header";
import { GroupCard } from "@/components/admin/review/group-card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { listGroups, REVIEW_FILTERS } from "@/lib/fairness/review";
import { reviewMetadata } from "./title";

export const generateMetadata = reviewMetadata;

export default async function ReviewPage(props: SaleProps & ListProps): Promise<ReactNode> {
  const sale = await requireSale(props, "/review");
  const t = await getTranslations("adminReview");
  const { filter, page: asked } = await listQuery(props, REVIEW_FILTERS);
  const { rows, page, hasNext, accounts, partial, counts } = await listGroups(sale.id, filter, asked);
  const path = `/admin/sales/${sale.id}/review`;
  return (
    <>
      <PageHeader title={t("title")} back={{ href: `/admin/sales/${sale.id}`, label: sale.name }}>
        {t("intro", { accounts })}
      </PageHeader>
      {partial && (
        <Notice tone="warning" className="mb-4">
          {t("partial", { accounts })}
        </Notice>
      )}
      <ListControls
        path={path}
        query={{ q: "", filter }}
        tabs={REVIEW_FILTERS.map((name) => ({
          filter: name,
          label: t(`filters.${name}`, { count: counts[name] }),
        }))}
      />
      {rows.length === 0 && <EmptyState icon={UsersRound} title={t("empty")} />}
      <div className="space-y-4">
        {rows.map((group) => (
          <GroupCard key={group.id} group={group} href={`${path}/${group.id}`} />
        ))}
      </div>
      <Pager path={path} query={{ filter }} page={page} hasNext={hasNext} />
    </>
  );
}
