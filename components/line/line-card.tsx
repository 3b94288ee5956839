import { Ticket } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { useMe } from "@/components/me/me-provider";
import { sumCounts, supplyOf } from "@/components/sale/counts";
import { type LiveSale, useLiveSale } from "@/components/sale/live-sale";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { LinePlace } from "@/lib/base/wire";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import type { Line } from "./use-line";

const RESULT_POLL_MS = 1000;
/** Entrants all want their result in the same second. This spreads them to about 2,000 a second. */
const SPREAD_MS_PER_ENTRY = 0.5;

function standingOf({ status, position, itemId, notDrawn }: LinePlace, sale: LiveSale) {
  if (status !== "waiting") return status;
  if (sale.phase === "ended") return "closed";
  if (position === null) return sale.beforeDraw ? "entered" : "drawing";
  if (notDrawn) return "notDrawn";
  return supplyOf(sumCounts(sale.items, [itemId])) === "soldOut" ? "nothingHeld" : "waiting";
}

/** Asks for the shopper's place from the time of the draw until there is one. */
function useDrawResult(awaited: boolean): void {
  const { me, refreshMe } = useMe();
  const { items } = useLiveSale();
  const waitMs = useEffectEvent(() => {
    const entries = items.reduce((sum, item) => sum + item.waiting, 0);
    return RESULT_POLL_MS + Math.random() * entries * SPREAD_MS_PER_ENTRY;
  });
  useEffect(() => {
    if (!awaited || !me) return;
    // From each answer: asking again sooner would drop one that is slow to come.
    const timer = setTimeout(refreshMe, waitMs());
    return () => clearTimeout(timer);
  }, [awaited, me, refreshMe]);
}

type Props = { line: Line; items: { itemId: number; label: string }[]; releasedHolds: number };

/** The shopper's entries for a listing: where each stands, its ticket, and the way out. */
export function LineCard({ line, items, releasedHolds }: Props): ReactNode {
  const t = useTranslations("store.line");
  const sale = useLiveSale();
  useDrawResult(line.places.some((place) => standingOf(place, sale) === "drawing"));
  return line.places.map((place) => {
    const { itemId, ticket, position, quantity } = place;
    const standing = standingOf(place, sale);
    const passedOver = releasedHolds >= MAX_RELEASED_HOLDS && ["waiting", "skipped"].includes(place.status);
    const label = items.find((item) => item.itemId === itemId)?.label;
    return (
      <section key={ticket} className="space-y-2 rounded-control border bg-surface p-4 text-sm">
        <h2 className="flex flex-wrap items-center gap-x-2 font-semibold text-base">
          <Ticket className="size-5 shrink-0 text-brand" />
          {t(`${standing}.title`, { position: position ?? 0 })}
          <span className="ml-auto font-normal text-muted text-sm">
            {label} {quantity > 1 && `× ${quantity}`}
          </span>
        </h2>
        <p className="text-muted">
          {passedOver ? t("tooManyHolds", { limit: MAX_RELEASED_HOLDS }) : t(`${standing}.text`)}
        </p>
        <div className="flex flex-wrap items-center justify-between gap-2">
          {place.inDraw && (
            <Link href={`/sales/${sale.id}/draw`} className="underline">
              {t("ticket")} <span className="font-mono">{ticket}</span>
            </Link>
          )}
          {place.status === "waiting" && standing !== "closed" && (
            <Button
              variant="secondary"
              size="sm"
              aria-disabled={line.pending}
              onClick={() => line.leave(sale.id, itemId)}
            >
              {t(standing === "entered" ? "withdraw" : "leave")}
            </Button>
          )}
        </div>
      </section>
    );
  });
}
