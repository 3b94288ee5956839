import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { findOr404, type RouteProps } from "@/app/[locale]/(store)/route-input";
import { requireShopper } from "@/app/session";
import { AddressFields } from "@/components/account/address-fields";
import { CheckoutForm } from "@/components/checkout/checkout-form";
import { EndedHold } from "@/components/orders/ended-hold";
import { transferTimeOf } from "@/components/sale/exact-duration";
import { ClientMessages } from "@/components/ui/client-messages";
import { Notice } from "@/components/ui/notice";
import { PageHeading } from "@/components/ui/page-heading";
import { hasLastHold, listMyHolds } from "@/lib/orders/my-holds";
import { findMyLatestOrder } from "@/lib/orders/my-orders";
import { shopMethods } from "@/lib/payments/methods";
import { saleDb } from "@/lib/platform/mysql/db";
import { findPublicSale } from "@/lib/sales/read/storefront";
import { isPublic, phaseAt } from "@/lib/sales/sale";
import { toSale } from "@/lib/sales/sale-store";
import { settings } from "@/lib/shop/settings";
import { MAX_RELEASED_HOLDS } from "@/lib/stock/reservation";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("checkout"))("title") };
}

export default async function CheckoutPage({ params }: RouteProps<"saleId">): Promise<ReactNode> {
  const t = await getTranslations();
  const locale = await getLocale();
  const path = (await params).saleId;
  const shopper = await requireShopper(locale, `/${locale}/checkout/${path}`);
  const saleId = await findOr404(path, (id) => id);
  const holds = await listMyHolds(shopper.id, { saleId });
  const open = holds.filter(({ end }) => !end).reverse();

  if (open.length === 0) {
    // Whichever happened last: an order was placed, or a hold ended.
    const [ended] = holds.sort((a, b) => b.until - a.until);
    const order = await findMyLatestOrder(shopper.id, saleId);
    if (order && order.createdAt >= (ended?.until ?? 0)) redirect(`/${locale}/orders/${order.id}`);
    if (!ended) await findOr404(path, findPublicSale);
    return <EndedHold saleId={saleId} hold={ended} />;
  }

  // Neither from a cache: after PRICE_CHANGED this page must show what checkout will charge.
  const [sale, shop, isLast] = await Promise.all([
    saleDb()
      .sale.findUniqueOrThrow({ where: { id: saleId } })
      .then(toSale),
    settings({ fresh: true }),
    hasLastHold(shopper.id, open),
  ]);
  const { postageMode, postageMinor } = sale;
  const { currency, postageZones, pickupPlace, taxRate, countryTaxRates } = shop;
  const isLive = isPublic(sale) && phaseAt(sale, Date.now()) === "live";
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeading title={t("checkout.title")}>{sale.name}</PageHeading>
      <div className="mb-5 space-y-3 empty:hidden">
        {shopper.blocked && <Notice tone="warning">{t("payments.obstacle.blocked")}</Notice>}
        {isLast && (
          <Notice tone="warning">{t("store.message.lastHold", { limit: MAX_RELEASED_HOLDS })}</Notice>
        )}
      </div>
      <ClientMessages namespaces={["account", "checkout", "orders", "payments"]}>
        <CheckoutForm
          key={`${shopper.id} ${saleId}`}
          userId={shopper.id}
          sale={{ id: saleId, postageMode, postageMinor, isLive }}
          holds={open}
          shop={{ currency, postageZones, pickupPlace, taxRate, countryTaxRates, methods: shopMethods(shop) }}
          transferTime={transferTimeOf(sale, locale)}
          country={shopper.address?.country ?? ""}
          addressFields={<AddressFields address={shopper.address} />}
        />
      </ClientMessages>
    </div>
  );
}
