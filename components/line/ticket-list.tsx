import { useTranslations } from "next-intl";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input, Select } from "@/components/ui/field";
import type { DrawAnswer, LinePlace } from "@/lib/base/line-wire";

const TICKETS_PER_PAGE = 60;

type Props = { items: DrawAnswer["items"]; itemNames: Record<number, string>; own: LinePlace[] };

/** One item's tickets in drawn order, or those of all items that a search finds, a page at a time. */
export function TicketList({ items, itemNames, own }: Props): ReactNode {
  const t = useTranslations("line.tickets");
  const [view, setView] = useState<{ itemId?: number; search: string; page: number }>({
    search: "",
    page: 0,
  });
  const drawn = items.filter(({ tickets }) => tickets.length > 0);
  const chosen = drawn.find(({ itemId }) => itemId === (view.itemId ?? own[0]?.itemId)) ?? drawn[0];
  const search = useDeferredValue(
    view.search
      .normalize("NFKC")
      .replace(/[\s\p{Cf}]/gu, "")
      .toLowerCase(),
  );
  const found = useMemo(
    () =>
      items
        .filter((item) => search || item === chosen)
        .flatMap((item) =>
          item.tickets.flatMap((ticket, index) => (ticket.includes(search) ? { item, ticket, index } : [])),
        ),
    [items, chosen, search],
  );
  if (!chosen)
    return (
      <Card title={t("title")}>
        <p>{t("nobody")}</p>
      </Card>
    );
  const from = view.page * TICKETS_PER_PAGE;
  const shown = found.slice(from, from + TICKETS_PER_PAGE);
  const turn = (by: number) => () => setView({ ...view, page: view.page + by });

  return (
    <Card title={t("title")}>
      <div className="mb-4 grid grid-cols-1 gap-4 sm:grid-cols-2">
        <Select
          label={t("item")}
          value={chosen.itemId}
          onChange={(event) => setView({ itemId: Number(event.target.value), search: "", page: 0 })}
        >
          {drawn.map(({ itemId }) => (
            <option key={itemId} value={itemId}>
              {itemNames[itemId] ?? itemId}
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
      {!search && <p className="mb-2 text-muted text-sm">{t("winning", { winners: chosen.winners })}</p>}
      <ol className="gap-x-6 text-sm sm:columns-2">
        {shown.map(({ item, ticket, index }) => (
          <li
            key={ticket}
            value={index + 1}
            className="flex min-h-9 break-inside-avoid flex-wrap items-center gap-x-2 border-b py-1"
          >
            <span translate="no" className="min-w-6 text-right text-muted tabular-nums">
              {index + 1}
            </span>
            <span translate="no" className="break-all font-mono">
              {ticket}
            </span>
            {index < item.winners ? (
              <Badge tone="success">{t("won")}</Badge>
            ) : (
              index < item.winners + item.reserves && <Badge>{t("reserve")}</Badge>
            )}
            {own.some((place) => place.ticket === ticket) && <Badge tone="brand">{t("yours")}</Badge>}
            {search && <span className="wrap-anywhere w-full text-muted">{itemNames[item.itemId]}</span>}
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
