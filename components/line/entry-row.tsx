import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OrderItem } from "@/components/orders/order-item";
import { DateTime } from "@/components/ui/date-time";
import { Link } from "@/components/ui/link";
import { wrapText } from "@/components/ui/wrap-text";
import type { MyEntry } from "@/lib/line/my-entries";
import { EntryOutcome } from "./entry-outcome";

export function EntryRow({ entry: { sale, listingId, line, place } }: { entry: MyEntry }): ReactNode {
  const t = useTranslations("line.entries");
  const { drawTime } = sale;
  return (
    <li className="space-y-4 rounded-card border bg-surface p-4 shadow-card sm:px-5">
      <div className="relative">
        <OrderItem line={line} href={sale.isPublic ? `/sales/${sale.id}/${listingId}` : undefined}>
          <p className="text-muted text-sm">{sale.name}</p>
        </OrderItem>
      </div>
      <EntryOutcome place={place} />
      {place.inDraw && (
        <div className="wrap-anywhere flex flex-wrap gap-x-5 gap-y-2 text-muted text-sm">
          <p>
            <span>{`${t("ticket")} `}</span>
            <span translate="no" className="font-mono text-ink">
              {place.ticket}
            </span>
          </p>
          {place.outcome === "entered" && drawTime !== null && (
            <p>{wrapText(t.rich("drawAt", { time: () => <DateTime zone value={drawTime} /> }))}</p>
          )}
          {sale.isPublic && (
            <Link href={`/sales/${sale.id}/draw`} className="font-medium text-ink underline">
              {t("draw")}
            </Link>
          )}
        </div>
      )}
    </li>
  );
}
