"use client";

import { useRouter } from "next/navigation";
import { useFormatter, useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { getJson, usePoll } from "@/components/me/use-poll";
import { Notice } from "@/components/ui/notice";
import { Price } from "@/components/ui/price";
import type { SaleReport } from "@/lib/sales/read/sale-report";
import { ItemsTable, type ShownItem } from "./items-table";
import { type ChangeStock, StockDialog, type StockTarget } from "./stock-dialog";
import { TrafficChart } from "./traffic-chart";

const POLL_MS = 1000;

type Props = {
  saleId: number;
  rendered: SaleReport;
  items: ShownItem[];
  currency: string;
  changeStock: ChangeStock;
};

function Totals({ items, currency }: Pick<SaleReport, "items"> & { currency: string }): ReactNode {
  const t = useTranslations("adminSales.live");
  const format = useFormatter();
  const hasLine = items.some(({ waiting, forLine }) => waiting + forLine > 0);
  const lineTotals = hasLine ? (["waiting", "forLine"] as const) : [];
  return (
    <dl
      className={`grid grid-cols-2 gap-px overflow-hidden rounded-card border bg-line shadow-card ${hasLine ? "md:grid-cols-3" : "md:grid-cols-4"}`}
    >
      {(["available", "held", "paid", "revenue", ...lineTotals] as const).map((name) => {
        const total = items.reduce((sum, item) => sum + item[name === "revenue" ? "revenueMinor" : name], 0);
        return (
          <div key={name} className="bg-surface p-4 sm:p-5">
            <dt className="text-muted text-sm">{t(name)}</dt>
            <dd translate="no" className="mt-1 font-bold text-xl tabular-nums tracking-tight xl:text-3xl">
              {name === "revenue" ? <Price amountMinor={total} currency={currency} /> : format.number(total)}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** Whether the rest of the page, which does not poll, says something that is no longer so. */
function isOutdated(rendered: SaleReport, { revision, phase, drawIsToCome }: SaleReport): boolean {
  return revision > rendered.revision || phase !== rendered.phase || drawIsToCome !== rendered.drawIsToCome;
}

export function LiveView({ saleId, rendered, items, currency, changeStock }: Props): ReactNode {
  const t = useTranslations("adminSales.live");
  const locale = useLocale();
  const router = useRouter();
  const [polled, setPolled] = useState<{ report: SaleReport; after: SaleReport }>();
  const [failing, setFailing] = useState(false);
  const [changing, setChanging] = useState<StockTarget>();
  const report = polled?.after === rendered ? polled.report : rendered;
  const isDraft = rendered.phase === "draft";

  usePoll(String(saleId), async (stale) => {
    const answer = await getJson<SaleReport>(`/${locale}/admin/sales/${saleId}/live`).catch(() => undefined);
    if (stale.aborted) return undefined;
    setFailing(!answer);
    if (answer) setPolled({ report: answer, after: rendered });
    if (answer && isOutdated(rendered, answer)) router.refresh();
    return POLL_MS;
  });

  return (
    <>
      {failing && <Notice tone="warning">{t("failing")}</Notice>}
      {!isDraft && <Totals items={report.items} currency={currency} />}
      {!isDraft && <TrafficChart traffic={report.traffic} />}
      <ItemsTable
        items={items}
        counts={report.items}
        currency={currency}
        onChangeStock={isDraft ? undefined : setChanging}
      />
      {changing && (
        <StockDialog
          saleId={saleId}
          target={changing}
          changeStock={changeStock}
          onClose={() => setChanging(undefined)}
        />
      )}
    </>
  );
}
