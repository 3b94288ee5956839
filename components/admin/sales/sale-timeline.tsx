import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Pager } from "@/components/ui/pager";
import type { Page } from "@/lib/base/paging";
import type { Messages } from "@/lib/i18n/messages";
import type { TimelineEntry } from "@/lib/sales/read/sale-timeline";
import type { ListedSale } from "@/lib/sales/sale";
import { itemName } from "./item-name";

type Part = keyof Messages["adminSales"]["timeline"]["part"];

export function SaleTimeline({
  sale,
  timeline,
}: {
  sale: ListedSale;
  timeline: Page<TimelineEntry>;
}): ReactNode {
  const t = useTranslations("adminSales.timeline");
  const format = useFormatter();
  const items = sale.listings.flatMap((listing) => listing.items);
  const describe = (entry: TimelineEntry): string => {
    if (entry.action !== "stock")
      return t(entry.action, { parts: format.list(entry.changed.map((part) => t(`part.${part as Part}`))) });
    const item = items.find(({ itemId }) => itemId === entry.itemId);
    return t("stock", {
      name: item ? itemName(item) : t("removedItem", { id: String(entry.itemId) }),
      difference: format.number(entry.delta, { signDisplay: "exceptZero" }),
    });
  };
  return (
    <Card title={t("title")}>
      <ol className="ml-1 text-sm">
        {timeline.rows.map((entry) => (
          <li key={entry.key} className="relative border-l pb-4 pl-5 last:border-transparent last:pb-0">
            <span className="absolute top-0 -left-1 size-1.75 rounded-full bg-line-strong" />
            <p className="-translate-y-1.5 font-medium">
              <span>{describe(entry)}</span>
              {entry.action === "stock" && <span className="block font-normal">{entry.reason}</span>}
              <span className="wrap-anywhere mt-0.5 block font-normal text-muted text-xs">
                <DateTime value={entry.at} seconds />
                <span>{` · ${entry.actor}`}</span>
              </span>
            </p>
          </li>
        ))}
      </ol>
      <Pager path={`/admin/sales/${sale.id}`} page={timeline.page} hasNext={timeline.hasNext} />
    </Card>
  );
}
