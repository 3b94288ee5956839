"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Notice } from "@/components/ui/notice";
import { DrawVerdict } from "./draw-verdict";
import { OwnTickets } from "./own-tickets";
import { TicketList } from "./ticket-list";
import { useDraw } from "./use-draw";

type Props = { saleId: number; itemNames: Record<number, string> };

export function DrawResults({ saleId, itemNames }: Props): ReactNode {
  const t = useTranslations("line");
  const { draw, due, own } = useDraw(saleId);
  if (!draw) return <Notice>{t("loading")}</Notice>;
  const pending = draw.calledOff ? "calledOff" : due ? "drawing" : "notYet";

  return (
    <>
      {/* First, or a loser would read the green verdict as their result. */}
      {own.length > 0 && <OwnTickets own={own} draw={draw} itemNames={itemNames} />}
      {draw.secret ? (
        <DrawVerdict draw={draw} />
      ) : (
        <Notice>{t.rich(pending, { time: () => <DateTime zone value={draw.drawTime ?? 0} /> })}</Notice>
      )}
      {draw.removedCount > 0 && <Notice>{t("removed", { count: draw.removedCount })}</Notice>}
      {draw.secret && <TicketList items={draw.items} itemNames={itemNames} own={own} />}
      <Card>
        <dl className="space-y-4 text-sm">
          {(["commitment", "secret"] as const).map((name) => (
            <div key={name}>
              <dt className="font-semibold">{t(`${name}.title`)}</dt>
              <dd className="text-muted">{t(`${name}.text`)}</dd>
              <dd
                translate={draw[name] ? "no" : undefined}
                className="mt-1.5 select-all break-all rounded-control bg-sunken px-3 py-2 font-mono"
              >
                {draw[name] ?? t("hidden")}
              </dd>
            </div>
          ))}
        </dl>
      </Card>
    </>
  );
}
