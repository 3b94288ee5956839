import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type Column, Table } from "@/components/admin/table";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { GroupMember } from "@/lib/fairness/review";

const FIRST_ROWS = 100;

type Props = {
  members: GroupMember[];
  isChosen: (member: GroupMember) => boolean;
  onChoose: (member: GroupMember, chosen: boolean) => void;
};

export function MembersTable({ members, isChosen, onChoose }: Props): ReactNode {
  const t = useTranslations("adminReview.members");
  const format = useFormatter();
  const [all, setAll] = useState(false);
  const columns: Column<GroupMember>[] = [
    {
      header: t("account"),
      cell: (member) => (
        <>
          <label className="flex min-h-6 cursor-pointer items-center gap-2.5 font-semibold">
            <input
              type="checkbox"
              className="size-4.5 shrink-0"
              checked={isChosen(member)}
              onChange={(event) => onChoose(member, event.target.checked)}
            />
            <span>{member.name}</span>
            {member.blocked && <Badge tone="danger">{t("blocked")}</Badge>}
          </label>
          <span className="block pl-7 text-muted">{member.address || t("noAddress")}</span>
        </>
      ),
    },
    {
      header: t("shares"),
      cell: ({ shares, loose }) => {
        const signs = format.list(shares.map((kind) => t(`sign.${kind}`)));
        return <span>{loose ? t("only", { signs }) : signs}</span>;
      },
    },
    {
      header: t("holds"),
      kind: "number",
      cell: ({ holdings, entries }) => (
        <ul>
          {holdings.map(({ id, status, units }) => (
            <li key={id}>
              {status === "held" ? (
                <span>{t("held", { units })}</span>
              ) : (
                <Link href={`/admin/orders/${id}`} className="inline-flex min-h-6 items-center underline">
                  {t("order", { id: String(id), status, units })}
                </Link>
              )}
            </li>
          ))}
          {entries > 0 && <li>{t("entries", { entries })}</li>}
        </ul>
      ),
    },
  ];
  return (
    <>
      <Table
        label={t("title")}
        columns={columns}
        rows={all ? members : members.slice(0, FIRST_ROWS)}
        rowKey={({ id }) => id}
      />
      {!all && members.length > FIRST_ROWS && (
        <Button variant="secondary" className="mt-4" onClick={() => setAll(true)}>
          {t("showAll", { count: members.length })}
        </Button>
      )}
    </>
  );
}
