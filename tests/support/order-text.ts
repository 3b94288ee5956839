import { AppRouterContext } from "next/dist/shared/lib/app-router-context.shared-runtime.js";
import { NextIntlClientProvider } from "next-intl";
import { createElement as element } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect } from "vitest";
import { LastHoldNotice } from "@/components/orders/last-hold-notice";
import { OrderDetails } from "@/components/orders/order-details";
import { MESSAGES } from "@/lib/i18n/messages";
import type { OrderView } from "@/lib/payments/views/order-view";

/** The words that the page's own components make of a view, without the cost of a browser. */
export function orderText(view: OrderView) {
  expect(view).toMatchObject({ show: "order" });
  const page = element(
    NextIntlClientProvider,
    { locale: "en", messages: MESSAGES.en, timeZone: "UTC" },
    element(
      AppRouterContext,
      { value: {} },
      element(OrderDetails, { view, lastHoldNotice: element(LastHoldNotice) }),
    ),
  );
  return renderToStaticMarkup(page).replace(/<script.*?<\/script>|<[^>]*>/gs, "");
}
