import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import type { Change } from "@/lib/ops/change-log";
import { ChangeText } from "./change-text";
import { Table } from "./table";

export function ChangeTable({ changes }: { changes: Change[] }): ReactNode {
  const t = useTranslations("admin.log");
  const who = (actor: string): string => {
    if (actor === "cli") return t("commandLine");
    return actor.startsWith("api:") ? t("apiKey", { name: actor.slice("api:".length) }) : actor;
  };
  return (
    <Table
      label={t("title")}
      rows={changes}
      rowKey={({ key }) => key}
      columns={[
        { header: t("what"), cell: (change) => <ChangeText change={change} /> },
        {
          header: t("who"),
          cell: ({ actor }) => <span className="min-w-0 max-md:wrap-anywhere">{who(actor)}</span>,
        },
        { header: t("when"), kind: "number", cell: ({ at }) => <DateTime value={at} seconds /> },
      ]}
    />
  );
}
