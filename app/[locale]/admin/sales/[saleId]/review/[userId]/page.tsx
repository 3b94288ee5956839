import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { findOr404, type RouteProps } from "@/app/[locale]/(store)/route-input";
import { actOnGroupAction } from "@/app/[locale]/admin/sales/[saleId]/review/actions";
import { reviewMetadata } from "@/app/[locale]/admin/sales/[saleId]/review/title";
import { requireSale } from "@/app/[locale]/admin/sales/sale-page";
import { PageHeader } from "@/components/admin/page-header";
import { GroupBadge, Reasons } from "@/components/admin/review/group-card";
import { GroupPanel } from "@/components/admin/review/group-panel";
import { Card } from "@/components/ui/card";
import { ClientMessages } from "@/components/ui/client-messages";
import { Pager } from "@/components/ui/pager";
import { parsePage } from "@/lib/base/paging";
import { MAX_MEMBERS_SHOWN, readGroup } from "@/lib/fairness/review";
import { settings } from "@/lib/shop/settings";

export const generateMetadata = reviewMetadata;

/** A group has no id of its own, since it changes. This is the one that an account is in. */
export default async function GroupPage(props: RouteProps<"saleId" | "userId">): Promise<ReactNode> {
  const { userId } = await props.params;
  const sale = await requireSale(props, `/review/${encodeURIComponent(userId)}`);
  const t = await getTranslations("adminReview");
  const page = parsePage((await props.searchParams).page);
  const id = await findOr404(userId, (parsed) => parsed);
  const group = await readGroup(sale.id, id, page);
  const path = `/admin/sales/${sale.id}/review`;
  return (
    <>
      <PageHeader
        title={group ? t("size", { count: group.size }) : t("title")}
        badge={group && <GroupBadge group={group} />}
        back={{ href: path, label: t("back", { sale: sale.name }) }}
      >
        {group && group.size > MAX_MEMBERS_SHOWN && t("inParts", { count: MAX_MEMBERS_SHOWN })}
      </PageHeader>
      {group && (
        <Card className="mb-4">
          <Reasons group={group} />
        </Card>
      )}
      <ClientMessages namespaces={["admin", "adminReview"]}>
        <GroupPanel
          key={page}
          action={actOnGroupAction}
          saleId={sale.id}
          currency={(await settings()).currency}
          members={group?.rows ?? []}
          strong={group?.strong ?? false}
          fine={group?.fine ?? false}
        />
      </ClientMessages>
      {group && <Pager path={`${path}/${id}`} page={group.page} hasNext={group.hasNext} />}
    </>
  );
}
