import { ReceiptText } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/[locale]/(store)/route-input";
import { requireShopper } from "@/app/session";
import { OrderRow } from "@/components/orders/order-row";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeading } from "@/components/ui/page-heading";
import { Pager } from "@/components/ui/pager";
import { parsePage } from "@/lib/base/paging";
import { listMyOrders } from "@/lib/orders/my-orders";
import { settings } from "@/lib/shop/settings";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("orders"))("title") };
}

export default async function OrdersPage({ searchParams }: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("orders");
  const locale = await getLocale();
  const shopper = await requireShopper(locale, `/${locale}/orders`);
  const { rows, page, hasNext } = await listMyOrders(shopper.id, parsePage((await searchParams).page));
  const { currency } = await settings();
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeading title={t("title")} />
      {rows.length === 0 && (
        <EmptyState
          icon={ReceiptText}
          title={t("empty.title")}
          action={<ButtonLink href="/">{t("empty.action")}</ButtonLink>}
        >
          {t("empty.text")}
        </EmptyState>
      )}
      <ul className="space-y-4">
        {rows.map((order) => (
          <OrderRow key={order.id} order={order} currency={currency} />
        ))}
      </ul>
      <Pager path="/orders" page={page} hasNext={hasNext} />
    </div>
  );
}
