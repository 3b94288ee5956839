"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useMe } from "@/components/me/me-provider";
import { usePoll } from "@/components/me/use-poll";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Notice } from "@/components/ui/notice";
import type { DrawAnswer } from "@/lib/base/line-wire";
import { DrawVerdict } from "./draw-verdict";
import { TicketList } from "./ticket-list";

const POLL_MS = 2000;

type Props = {
  saleId: number;
  drawTime: number;
  /** The sale was ended before its draw. */
  calledOff: boolean;
  itemNames: Record<number, string>;
};

export function DrawResults({ saleId, drawTime, calledOff, itemNames }: Props): ReactNode {
  const t = useTranslations("line");
  const { me } = useMe();
  const [draw, setDraw] = useState<DrawAnswer>();
  const due = useSecondsUntil(drawTime) === 0 && !calledOff;

  usePoll(draw?.secret ? null : `${saleId} ${due}`, async (stale) => {
    // With no time limit: 100,000 tickets take a while on a slow line.
    const response = await fetch(`/api/sales/${saleId}/draw`, { signal: stale });
    if (!response.ok) throw new Error(`The draw answered ${response.status}`);
    const answer: DrawAnswer = await response.json();
    if (!stale.aborted) setDraw(answer);
    return due ? POLL_MS : undefined;
  });

  if (!draw) return <Notice>{t("loading")}</Notice>;
  const own = me?.line.filter(({ inDraw }) => inDraw) ?? [];
  const items = draw.items
    .filter(({ tickets }) => tickets.length > 0)
    .map((item) => ({ ...item, name: itemNames[item.itemId] ?? String(item.itemId) }));
  const pending = calledOff ? "calledOff" : due ? "drawing" : "notYet";

  return (
    <>
      {draw.secret ? (
        <DrawVerdict draw={draw} />
      ) : (
        <Notice>{t.rich(pending, { time: () => <DateTime zone value={drawTime} /> })}</Notice>
      )}
      {draw.removedCount > 0 && <Notice>{t("removed", { count: draw.removedCount })}</Notice>}
      {own.length > 0 && (
        <Card title={t("own.title", { count: own.length })}>
          <ul className="space-y-3">
            {own.map(({ itemId, ticket }) => {
              const tickets = items.find((item) => item.itemId === itemId)?.tickets ?? [];
              const place = tickets.indexOf(ticket) + 1;
              return (
                <li key={ticket}>
                  <p className="font-mono font-semibold text-lg">{ticket}</p>
                  <p className="text-muted text-sm">{itemNames[itemId]}</p>
                  {place > 0 && <p className="text-sm">{t("own.place", { place, count: tickets.length })}</p>}
                  {draw.secret && place === 0 && <Notice tone="danger">{t("own.missing")}</Notice>}
                </li>
              );
            })}
          </ul>
        </Card>
      )}
      <Card>
        <dl className="space-y-4 text-sm">
          {(["commitment", "secret"] as const).map((name) => (
            <div key={name}>
              <dt className="font-semibold">{t(`${name}.title`)}</dt>
              <dd className="text-muted">{t(`${name}.text`)}</dd>
              <dd className="mt-1.5 select-all break-all rounded-control bg-sunken px-3 py-2 font-mono">
                {draw[name] ?? t("hidden")}
              </dd>
            </div>
          ))}
        </dl>
      </Card>
      {draw.secret && <TicketList items={items} own={own} />}
    </>
  );
}
