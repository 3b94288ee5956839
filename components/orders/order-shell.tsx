"use client";

import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useSyncExternalStore } from "react";
import { parseId } from "@/lib/base/bounds";
import type { OrderView } from "@/lib/payments/views/order-view";
import { OrderDetails } from "./order-details";
import { ViewLoader, Waiting } from "./view-loader";

type Props = { shopName: string; notFound: ReactNode; lastHoldNotice: ReactNode };

/** From the browser's address: the router's params are those of the shared render. Undefined in that render. */
function useOrderId(): number | undefined {
  const path = usePathname();
  return useSyncExternalStore(
    () => () => {},
    () => parseId(path.split("/").at(-1)) ?? 0,
    () => undefined,
  );
}

/** Needs the `account`, `orders` and `payments` messages. */
export function OrderShell({ shopName, notFound, lastHoldNotice }: Props): ReactNode {
  const t = useTranslations();
  const id = useOrderId();
  const title = id ? t("common.orderNumber", { id: String(id) }) : t("orders.title");
  return (
    <>
      <title>{`${title} · ${shopName}`}</title>
      {id === undefined ? (
        <Waiting />
      ) : (
        <ViewLoader<OrderView>
          key={id}
          urlOf={() => `/api/orders/${id}${location.search}`}
          notFound={notFound}
        >
          {(view) => <OrderDetails view={view} lastHoldNotice={lastHoldNotice} />}
        </ViewLoader>
      )}
    </>
  );
}
