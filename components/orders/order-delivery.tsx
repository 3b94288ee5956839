import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { AddressFields } from "@/components/account/address-fields";
import type { AddressAnswer } from "@/components/payments/answers";
import { Card } from "@/components/ui/card";
import type { Address } from "@/lib/base/address";
import type { MyOrder } from "@/lib/orders/my-orders";
import { AWAITING_SHIPMENT } from "@/lib/stock/reservation";
import { AddressEditor } from "./address-editor";
import { PostalAddress } from "./postal-address";

type Props = {
  order: MyOrder;
  /** Proposed for an order that has no address. */
  accountAddress: Address | null;
  /** Left out for somebody who may only look. */
  saveAddress?: (form: FormData) => Promise<AddressAnswer>;
};

export function OrderDelivery({ order, accountAddress, saveAddress }: Props): ReactNode {
  const t = useTranslations("orders.delivery");
  const { shipTo } = order;
  const editable = saveAddress && AWAITING_SHIPMENT.includes(order.status);
  const tracking = (["carrier", "trackingNumber"] as const).filter((field) => order[field]);
  if (!shipTo && !editable && tracking.length === 0) return null;
  return (
    <Card title={t(shipTo || !editable ? "title" : "ask")}>
      {shipTo && <PostalAddress address={shipTo} />}
      {editable && (
        <AddressEditor key={String(!shipTo)} save={saveAddress} required={!shipTo}>
          <AddressFields address={shipTo ?? accountAddress} />
        </AddressEditor>
      )}
      {tracking.length > 0 && (
        <dl className="mt-4 flex flex-wrap gap-x-10 gap-y-3 border-t pt-4 text-sm">
          {tracking.map((field) => (
            <div key={field} className="min-w-0">
              <dt className="text-muted">{t(field)}</dt>
              <dd className="select-all font-semibold">{order[field]}</dd>
            </div>
          ))}
        </dl>
      )}
    </Card>
  );
}
