import { Ticket } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLiveSale } from "@/components/sale/live-sale";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";
import type { Card } from "./standing/standing";

type Props = { card: Card; label: string; onLeave?: () => void };

/** One of the shopper's entries: where it stands, its ticket, and the way out. */
export function EntryCard({ card, label, onLeave }: Props): ReactNode {
  const t = useTranslations("store.line");
  const tOutcome = useTranslations("line.outcome");
  const sale = useLiveSale();
  const { outcome, note, ticket, quantity, inDraw, canLeave } = card;
  // After the end, a place that the page still knows means nothing.
  const values = { position: (canLeave && card.position) || 0, drawn: String(card.drawResult === "won") };
  const wayOut = outcome === "entered" ? "withdraw" : "leave";
  return (
    <section className="space-y-2 rounded-control border bg-surface p-4 text-sm">
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        <h2 className="flex gap-2 font-semibold text-base">
          <Ticket className="mt-0.5 size-5 shrink-0 text-brand" />
          <span>{tOutcome(`${outcome}.title`, values)}</span>
        </h2>
        <span className="wrap-anywhere text-muted">{quantity > 1 ? `${label} × ${quantity}` : label}</span>
      </div>
      <p className="text-muted">
        {note ? t(note, { limit: MAX_RELEASED_HOLDS }) : tOutcome(`${outcome}.text`, values)}
      </p>
      {inDraw && (
        <Link href={`/sales/${sale.id}/draw`} className="wrap-anywhere block w-fit underline">
          <span>{`${t("ticket")} `}</span>
          <span translate="no" className="font-mono">
            {ticket}
          </span>
        </Link>
      )}
      {canLeave && (
        <details key={wayOut}>
          <summary className="w-fit cursor-pointer py-1.5 text-muted hover:text-ink">{t(wayOut)}</summary>
          <p className="mb-2">{t(`${wayOut}Warning`)}</p>
          <Button variant="danger" aria-disabled={!onLeave} onClick={onLeave}>
            {t("confirm")}
          </Button>
        </details>
      )}
    </section>
  );
}
