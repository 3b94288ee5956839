import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import { Link } from "@/components/ui/link";
import { PhaseBadge } from "@/components/ui/status-badge";
import { type Item, type ListedSale, phaseAt, takenUnits } from "@/lib/sales/sale";
import { Table } from "./table";

export function OpenSales({ sales, now }: { sales: ListedSale[]; now: number }): ReactNode {
  const t = useTranslations("admin.overview");
  const format = useFormatter();
  const total = ({ listings }: ListedSale, units: (item: Item) => number): string =>
    format.number(listings.flatMap(({ items }) => items).reduce((sum, item) => sum + units(item), 0));
  return (
    <Table
      label={t("openSales")}
      rows={sales}
      rowKey={({ id }) => id}
      columns={[
        {
          header: t("sale"),
          cell: ({ id, name }) => (
            <Link href={`/admin/sales/${id}`} className="font-semibold hover:underline">
              {name}
            </Link>
          ),
        },
        { header: t("status"), cell: (sale) => <PhaseBadge phase={phaseAt(sale, now)} /> },
        { header: t("starts"), cell: ({ startTime }) => <DateTime value={startTime} /> },
        { header: t("ends"), cell: ({ endTime }) => <DateTime value={endTime} /> },
        {
          header: t("taken"),
          kind: "number",
          cell: (sale) => `${total(sale, takenUnits)} / ${total(sale, (item) => item.stockListed)}`,
        },
      ]}
    />
  );
}
