import { ShoppingBag, TimerOff } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { MyHold } from "@/lib/orders/my-holds";
import { itemName } from "@/lib/sales/sale";

/** A whole page that says what became of a hold, or that there never was one. */
export function EndedHold({ saleId, hold }: { saleId: number; hold: MyHold | undefined }): ReactNode {
  const t = useTranslations("orders");
  const end = hold?.end ?? "none";
  return (
    <div className="mx-auto max-w-2xl">
      <EmptyState
        as="h1"
        icon={end === "expired" ? TimerOff : ShoppingBag}
        title={t(`holds.${end}.title`)}
        action={
          <div className="flex flex-wrap justify-center gap-3">
            <ButtonLink href={`/sales/${saleId}`}>{t("holds.toSale")}</ButtonLink>
            <ButtonLink href="/orders" variant="secondary">
              {t("title")}
            </ButtonLink>
          </div>
        }
      >
        {t(`holds.${end}.text`, { name: itemName(hold && { title: hold.name, label: hold.label }) })}
      </EmptyState>
    </div>
  );
}
