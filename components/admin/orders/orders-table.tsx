import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Column, Table } from "@/components/admin/table";
import { Badge } from "@/components/ui/badge";
import { DateTime } from "@/components/ui/date-time";
import { Link } from "@/components/ui/link";
import { Price } from "@/components/ui/price";
import { OrderStatusBadge } from "@/components/ui/status-badge";
import type { MerchantOrder } from "@/lib/orders/merchant-orders";
import { canUndergo } from "@/lib/stock/reservation";
import type { OrdersAction } from "./outcome";
import { Selection, Tick } from "./selection";

type Props = { orders: MerchantOrder[]; currency: string; markPaid: OrdersAction; ship: OrdersAction };

function TwoLines({ first, second }: { first: ReactNode; second: string | undefined }): ReactNode {
  return (
    <div className="min-w-0">
      <div className="wrap-anywhere line-clamp-2">{first}</div>
      <div className="wrap-anywhere line-clamp-2 text-muted" title={second}>
        {second}
      </div>
    </div>
  );
}

export function OrdersTable({ orders, currency, ...actions }: Props): ReactNode {
  const t = useTranslations("adminOrders");
  const open = orders.filter((order) => canUndergo(order, "pay") || canUndergo(order, "ship"));
  const columns: Column<MerchantOrder>[] = [
    {
      header: t("csv.order"),
      cell: (order) => (
        <div className="flex items-center gap-3 whitespace-nowrap">
          {open.includes(order) ? (
            <Tick id={order.id} />
          ) : (
            open.length > 0 && <span className="w-4.5 shrink-0 max-md:hidden" />
          )}
          <div>
            <Link href={`/admin/orders/${order.id}`} className="font-semibold tabular-nums hover:underline">
              #{order.id}
            </Link>
            <div className="text-muted">
              <DateTime value={order.createdAt} />
            </div>
          </div>
        </div>
      ),
    },
    {
      header: t("buyer"),
      cell: ({ shopper, outside }) => (
        <TwoLines first={outside?.buyerId ?? shopper?.nickname} second={outside?.orderId ?? shopper?.email} />
      ),
    },
    {
      header: t("csv.item"),
      cell: ({ item, quantity, saleName }) => (
        <TwoLines
          first={`${[item.title, item.label].filter(Boolean).join(" · ")} ×\u00a0${quantity}`}
          second={saleName}
        />
      ),
    },
    {
      header: t("csv.status"),
      cell: ({ status, outside, shipTo }) => (
        <div className="flex flex-wrap justify-end gap-1 md:justify-start">
          <OrderStatusBadge status={status} />
          {outside && <Badge>{t("stockApi")}</Badge>}
          {status === "paid" && !outside && !shipTo && <Badge tone="warning">{t("list.noAddress")}</Badge>}
        </div>
      ),
    },
    {
      header: t("csv.total"),
      kind: "number",
      cell: ({ totalMinor }) => (
        <Price amountMinor={totalMinor} currency={currency} className="font-medium" />
      ),
    },
  ];
  return (
    <Selection
      {...actions}
      orders={open.map(({ id, status, shipTo, shopper }) => ({
        id,
        status: status === "paid" ? "paid" : "unpaid",
        name: shipTo?.recipient ?? shopper?.nickname ?? "",
      }))}
    >
      <Table label={t("title")} columns={columns} rows={orders} rowKey={({ id }) => id} />
    </Selection>
  );
}
