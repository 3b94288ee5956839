import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import NotFound from "@/app/[locale]/(store)/not-found";
import type { RouteProps } from "@/app/[locale]/(store)/route-input";
import { OrderShell } from "@/components/checkout/shells";
import { LastHoldNotice } from "@/components/orders/last-hold-notice";
import { ClientMessages } from "@/components/ui/client-messages";
import { settings } from "@/lib/shop/settings";

// The title holds the order's number, so the browser writes it.
export const metadata: Metadata = { title: null };

/** The front server answers for every order with one render of /orders/0, so nothing here may use the number. */
export default async function OrderPage({ params }: RouteProps<"orderId">): Promise<ReactNode> {
  if (!/^\d+$/.test((await params).orderId)) notFound();
  const { name } = await settings();
  return (
    <ClientMessages namespaces={["account", "orders", "payments"]}>
      <OrderShell shopName={name} notFound={<NotFound />} lastHoldNotice={<LastHoldNotice />} />
    </ClientMessages>
  );
}
