import { ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PayTimer } from "@/components/orders/pay-timer";
import { Link } from "@/components/ui/link";
import { OrderStatusBadge } from "@/components/ui/status-badge";
import type { ReservationSummary } from "@/lib/base/wire";

/** The shopper's live orders of this listing. */
export function HeldOrders({ reservations }: { reservations: ReservationSummary[] }): ReactNode {
  const t = useTranslations("common");
  const ordered = reservations.filter(({ orderId }) => orderId !== undefined);
  const orders = [...new Map(ordered.map((line) => [line.orderId, line])).values()];
  if (orders.length === 0) return null;
  return (
    <ul className="divide-y rounded-control border bg-surface text-sm">
      {orders.map(({ orderId: id, status, payBy }) => (
        <li key={id}>
          <Link href={`/orders/${id}`} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3.5 py-3">
            <span className="font-semibold">{t("orderNumber", { id: String(id) })}</span>
            <OrderStatusBadge status={status} />
            <span className="ml-auto flex min-w-0 items-center gap-2 text-muted">
              {status === "unpaid" && payBy !== null && <PayTimer payBy={payBy} />}
              <ChevronRight className="size-4" />
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
