import { useTranslations } from "next-intl";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input, Select } from "@/components/ui/field";

const TICKETS_PER_PAGE = 60;

type DrawnItem = { itemId: number; name: string; tickets: string[] };

type Props = { items: DrawnItem[]; own: { itemId: number; ticket: string }[] };

/** One item's tickets in drawn order, a page at a time. */
export function TicketList({ items, own }: Props): ReactNode {
  const t = useTranslations("line.tickets");
  const [view, setView] = useState<{ itemId?: number; search: string; page: number }>({
    search: "",
    page: 0,
  });
  const item = items.find(({ itemId }) => itemId === (view.itemId ?? own[0]?.itemId)) ?? items[0];
  const search = useDeferredValue(view.search.normalize("NFKC").replace(/\s/g, "").toLowerCase());
  const found = useMemo(
    () => (item?.tickets ?? []).flatMap((ticket, index) => (ticket.includes(search) ? [index] : [])),
    [item?.tickets, search],
  );
  if (!item) return <Card title={t("title")}>{t("nobody")}</Card>;
  const from = view.page * TICKETS_PER_PAGE;
  const shown = found.slice(from, from + TICKETS_PER_PAGE);
  const turn = (by: number) => () => setView({ ...view, page: view.page + by });

  return (
    <Card title={t("title")}>
      <div className="mb-4 grid gap-4 sm:grid-cols-2">
        <Select
          label={t("item")}
          value={item.itemId}
          onChange={(event) => setView({ ...view, itemId: Number(event.target.value), page: 0 })}
        >
          {items.map(({ itemId, name }) => (
            <option key={itemId} value={itemId}>
              {name}
            </option>
          ))}
        </Select>
        <Input
          type="search"
          label={t("find")}
          value={view.search}
          onChange={(event) => setView({ ...view, search: event.target.value, page: 0 })}
        />
      </div>
      <ol className="gap-x-6 text-sm sm:columns-2">
        {shown.map((index) => (
          <li
            key={index}
            value={index + 1}
            className="flex h-9 break-inside-avoid items-center gap-3 border-b"
          >
            <span className="min-w-10 text-right text-muted tabular-nums">{index + 1}</span>
            <span className="font-mono">{item.tickets[index]}</span>
            {own.some(({ ticket }) => ticket === item.tickets[index]) && (
              <Badge tone="brand">{t("yours")}</Badge>
            )}
          </li>
        ))}
      </ol>
      <div className="mt-4 flex flex-wrap items-center gap-2">
        <p className="mr-auto text-muted text-sm">{t("count", { count: found.length })}</p>
        {found.length > TICKETS_PER_PAGE && (
          <>
            <Button variant="secondary" size="sm" disabled={from === 0} onClick={turn(-1)}>
              {t("previous")}
            </Button>
            <Button
              variant="secondary"
              size="sm"
              disabled={from + shown.length >= found.length}
              onClick={turn(1)}
            >
              {t("next")}
            </Button>
          </>
        )}
      </div>
    </Card>
  );
}
