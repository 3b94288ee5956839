import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { DrawAnswer, LinePlace } from "@/lib/base/line-wire";
import { EntryOutcome } from "./entry-outcome";

type Props = { own: LinePlace[]; draw: DrawAnswer; itemNames: Record<number, string> };

/** How the visitor's own tickets fared, and where they are in the published list. */
export function OwnTickets({ own, draw, itemNames }: Props): ReactNode {
  const t = useTranslations("line.own");
  return (
    <Card title={t("title", { count: own.length })}>
      <ul className="space-y-6">
        {own.map((entry) => {
          const { itemId, ticket } = entry;
          const tickets = draw.items.find((item) => item.itemId === itemId)?.tickets ?? [];
          const place = tickets.indexOf(ticket) + 1;
          return (
            <li key={ticket} className="space-y-3">
              <div className="wrap-anywhere text-muted text-sm">
                <p translate="no" className="font-mono font-semibold text-ink text-lg">
                  {ticket}
                </p>
                <p>{itemNames[itemId]}</p>
                {place > 0 && <p>{t("place", { place, count: tickets.length })}</p>}
              </div>
              <EntryOutcome place={entry} />
              {draw.secret && entry.inDraw && place === 0 && <Notice tone="danger">{t("missing")}</Notice>}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
