import { ChevronLeft, ChevronRight, Download, ReceiptText } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { requireAdmin } from "@/app/[locale]/admin/guard";
import type { ListProps } from "@/app/[locale]/admin/list-query";
import { titled } from "@/app/[locale]/admin/page-title";
import { NoMatch } from "@/components/admin/no-match";
import { OrderFilters } from "@/components/admin/orders/order-filters";
import { OutcomeNotice, Outcomes } from "@/components/admin/orders/orders-form";
import { OrdersTable } from "@/components/admin/orders/orders-table";
import { PageHeader } from "@/components/admin/page-header";
import { ButtonLink, buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { parseId } from "@/lib/base/bounds";
import { saleChoices } from "@/lib/orders/merchant-orders";
import { REFUND_OWED, readOrderFilter } from "@/lib/orders/order-filter";
import { type OrderPage, searchOrders } from "@/lib/orders/search-orders";
import { isMerchantNeededForRefund } from "@/lib/payments/read-payments";
import { settings } from "@/lib/shop/settings";
import { markPaidAction, shipAction } from "./actions";
import { orderQuery } from "./order-query";

const PATH = "/admin/orders";

export const generateMetadata = titled("orders");

function queryString(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

export default async function OrdersPage(props: ListProps): Promise<ReactNode> {
  const query = await orderQuery(props);
  const filters = queryString(query);
  await requireAdmin(PATH + filters);
  const t = await getTranslations("adminOrders");
  const { currency, timeZone } = await settings();
  const params = await props.searchParams;
  const after = parseId(String(params.after));
  const cursor = after ? { after } : { before: parseId(String(params.before)) };
  const { filter, problem } = await readOrderFilter(query, timeZone);
  const { orders, newer, older }: OrderPage = filter ? await searchOrders(filter, cursor) : { orders: [] };
  const exportHref = `/${await getLocale()}${PATH}/export${filters}`;
  const empty =
    filters || newer ? (
      <NoMatch />
    ) : (
      <EmptyState icon={ReceiptText} title={t("list.empty")}>
        {t("list.emptyText")}
      </EmptyState>
    );
  return (
    <>
      <PageHeader
        title={t("title")}
        actions={
          orders.length > 0 &&
          !problem && (
            <a href={exportHref} className={buttonClass({ variant: "secondary" })}>
              <Download />
              {t("list.export")}
            </a>
          )
        }
      />
      {query.status !== REFUND_OWED && (await isMerchantNeededForRefund()) && (
        <Notice tone="warning" role="none" className="mb-4">
          {t("list.refundsOwed")}{" "}
          <Link href={PATH + queryString({ status: REFUND_OWED })} className="font-semibold underline">
            {t("list.showRefundsOwed")}
          </Link>
        </Notice>
      )}
      <OrderFilters key={filters} query={query} sales={await saleChoices(parseId(query.sale))} />
      {problem && (
        <Notice tone="warning" className="mb-4">
          {t(`filterProblem.${problem}`)}
        </Notice>
      )}
      <Outcomes key={`page${queryString({ ...query, ...cursor })}`}>
        <OutcomeNotice />
        {orders.length > 0 ? (
          <OrdersTable orders={orders} currency={currency} markPaid={markPaidAction} ship={shipAction} />
        ) : (
          !problem && empty
        )}
      </Outcomes>
      {(newer || older) && (
        <nav aria-label={t("list.pages")} className="mt-8 flex justify-center gap-3">
          {newer && (
            <ButtonLink
              variant="secondary"
              size="sm"
              rel="prev"
              href={PATH + queryString({ ...query, ...newer })}
            >
              <ChevronLeft />
              {t("list.newer")}
            </ButtonLink>
          )}
          {older && (
            <ButtonLink
              variant="secondary"
              size="sm"
              rel="next"
              href={PATH + queryString({ ...query, ...older })}
            >
              {t("list.older")}
              <ChevronRight />
            </ButtonLink>
          )}
        </nav>
      )}
    </>
  );
}
