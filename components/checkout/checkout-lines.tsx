import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { OrderItem } from "@/components/orders/order-item";
import { RefusalNotice } from "@/components/payments/refusal-notice";
import { useRelease } from "@/components/payments/use-release";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Price } from "@/components/ui/price";
import type { MyHold } from "@/lib/orders/my-holds";
import { goodsMinor } from "@/lib/orders/pricing";
import { itemName } from "@/lib/sales/sale";

type Props = { holds: MyHold[]; currency: string };

const nameOf = ({ name, label }: MyHold): string => itemName({ title: name, label });

/** Dropping asks first, because a unit that was hard to win is gone at once. */
export function CheckoutLines({ holds, currency }: Props): ReactNode {
  const t = useTranslations("checkout");
  const { pending, refusal, release } = useRelease();
  const [askedId, setAskedId] = useState<number>();
  // Those that the shopper has seen here, and not dropped.
  const [expected, setExpected] = useState(holds);
  const gone = expected.filter(({ id }) => !holds.some((hold) => hold.id === id));
  return (
    <div className="space-y-4">
      {gone.length > 0 && <Notice tone="warning">{t("gone", { names: gone.map(nameOf).join(", ") })}</Notice>}
      <ul className="space-y-4">
        {holds.map((hold) => (
          <li key={hold.id}>
            <div className="flex flex-wrap items-center justify-between gap-3">
              <OrderItem line={hold} />
              <div className="ml-auto flex flex-col items-end text-sm">
                <Price amountMinor={goodsMinor([hold])} currency={currency} className="font-semibold" />
                <button
                  type="button"
                  aria-label={t("drop.named", { name: nameOf(hold) })}
                  aria-expanded={askedId === hold.id}
                  onClick={() => setAskedId(askedId === hold.id ? undefined : hold.id)}
                  className="cursor-pointer py-2 pl-3 text-muted underline hover:text-ink"
                >
                  {t("drop.open")}
                </button>
              </div>
            </div>
            {askedId === hold.id && (
              <div className="mt-3 space-y-3 rounded-control bg-sunken p-3 text-sm">
                <p>{t("drop.consequence")}</p>
                <div className="flex flex-wrap gap-2">
                  <Button
                    variant="danger"
                    aria-disabled={pending}
                    onClick={() => {
                      setExpected(holds.filter(({ id }) => id !== hold.id));
                      release(`/api/reservations/${hold.id}/drop`);
                    }}
                  >
                    {t("drop.confirm")}
                  </Button>
                  <Button variant="secondary" onClick={() => setAskedId(undefined)}>
                    {t("drop.keep")}
                  </Button>
                </div>
                <RefusalNotice refusal={refusal} />
              </div>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
