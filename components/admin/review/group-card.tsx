import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { GroupList, GroupSummary } from "@/lib/fairness/review";

export function GroupBadge({ group: { strong, fine } }: { group: GroupSummary }): ReactNode {
  const t = useTranslations("adminReview.badge");
  if (fine) return <Badge tone="success">{t("fine")}</Badge>;
  return <Badge tone={strong ? "danger" : "neutral"}>{t(strong ? "strong" : "weak")}</Badge>;
}

export function Reasons({ group }: { group: GroupSummary }): ReactNode {
  const t = useTranslations("adminReview");
  return (
    <div className="text-sm">
      <ul className="list-disc space-y-1 pl-5">
        {group.reasons.map(({ kind, accounts, values }) => (
          <li key={kind}>{t(`reason.${kind}`, { accounts, values })}</li>
        ))}
      </ul>
      {!group.strong && <p className="mt-2 text-muted">{t("weakHint")}</p>}
    </div>
  );
}

export function GroupCard({ group, href }: { group: GroupList["rows"][number]; href: string }): ReactNode {
  const t = useTranslations("adminReview");
  const more = group.size - group.preview.length;
  return (
    <Card
      title={
        <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <span>{t("size", { count: group.size })}</span>
          <GroupBadge group={group} />
        </span>
      }
      action={
        <ButtonLink href={href} variant="secondary" size="sm">
          {t("open")}
        </ButtonLink>
      }
    >
      <div className="grid gap-4 md:grid-cols-2">
        <Reasons group={group} />
        <ul className="wrap-anywhere space-y-1.5 text-sm">
          {group.preview.map(({ id, name, address }) => (
            <li key={id}>
              <span>{name}</span>
              <span className="block text-muted text-xs">{address}</span>
            </li>
          ))}
          {more > 0 && <li className="text-muted">{t("more", { count: more })}</li>}
        </ul>
      </div>
    </Card>
  );
}
