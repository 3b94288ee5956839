import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { ActionDialog } from "./action-dialog";
import type { OrdersAction } from "./outcome";

type Props = { ids: number[]; amount: string; accept: OrdersAction; recordOwed: OrdersAction };

/** The two things that can be done with money that reaches the merchant for a released order. */
export function LateTransfer({ accept, recordOwed, ...subject }: Props): ReactNode {
  const t = useTranslations("adminOrders.late");
  return (
    <Card title={t("title")}>
      <p className="-mt-2 mb-4 text-muted text-sm">{t("text")}</p>
      <div className="flex flex-wrap gap-2">
        <ActionDialog name="acceptLate" action={accept} variant="secondary" {...subject} />
        <ActionDialog name="recordOwed" action={recordOwed} variant="secondary" {...subject} />
      </div>
    </Card>
  );
}
