import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Column, Table } from "@/components/admin/table";
import { Button } from "@/components/ui/button";
import { Picture } from "@/components/ui/picture";
import { Price } from "@/components/ui/price";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { ItemReport } from "@/lib/sales/read/sale-report";
import type { StockTarget } from "./stock-dialog";

export type ShownItem = {
  itemId: number;
  name: string;
  image: string;
  priceMinor: number;
  limitPerBuyer: number;
};

type Row = ShownItem & ItemReport;

type Props = {
  items: ShownItem[];
  counts: ItemReport[];
  currency: string;
  /** Left out for a draft, whose stock is set in its form. */
  onChangeStock?: (target: StockTarget) => void;
};

export function ItemsTable({ items, counts, currency, onChangeStock }: Props): ReactNode {
  const t = useTranslations("adminSales.live");
  const format = useFormatter();
  const hydrated = useHydrated();
  const countsById = new Map(counts.map((count) => [count.itemId, count]));
  const rows = items.flatMap((item) => {
    const count = countsById.get(item.itemId);
    return count ? [{ ...item, ...count }] : [];
  });
  if (rows.length === 0) return null;
  const numbers = (
    ...names: ("limitPerBuyer" | keyof Omit<ItemReport, "itemId" | "revenueMinor">)[]
  ): Column<Row>[] =>
    names.map((name) => ({ header: t(name), kind: "number", cell: (row) => format.number(row[name]) }));
  const columns: Column<Row>[] = [
    {
      header: t("item"),
      cell: ({ itemId, image, name }) => (
        <div className="flex items-center gap-3 md:min-w-44">
          <Picture src={image} className="size-10 rounded-lg" />
          <div>
            <p className="font-medium">{name}</p>
            <p className="text-muted text-xs">{t("itemId", { id: String(itemId) })}</p>
          </div>
        </div>
      ),
    },
    {
      header: t("price"),
      kind: "number",
      cell: (row) => <Price amountMinor={row.priceMinor} currency={currency} />,
    },
    ...numbers("limitPerBuyer", "listed"),
  ];
  if (onChangeStock) {
    columns.push(...numbers("available", "held", "paid", "waiting"), {
      header: t("changeStock"),
      kind: "actions",
      cell: (row) => (
        <Button
          variant="secondary"
          size="sm"
          disabled={!hydrated}
          aria-haspopup="dialog"
          onClick={() => onChangeStock(row)}
        >
          {t("changeStock")}
        </Button>
      ),
    });
  }
  return (
    <Table pairNumbers label={t("items")} columns={columns} rows={rows} rowKey={({ itemId }) => itemId} />
  );
}
