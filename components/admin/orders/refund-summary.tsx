import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Order } from "@/lib/orders/order";
import { isEmptiedBy, type RefundPlan } from "@/lib/orders/refund-plan";
import { useActorName } from "./wording";

type Props = { order: Order; plan: RefundPlan; amount: string; restock: boolean; provider: string };

/** What will follow from a refund. */
export function RefundSummary({ order, plan, amount, restock, provider }: Props): ReactNode {
  const t = useTranslations("adminOrders.refund.follows");
  const name = useActorName()(provider);
  const count = plan.lines.reduce((sum, { quantity }) => sum + quantity, 0);
  const sender = provider === "manual" || provider === "test" ? provider : "provider";
  return (
    <ul className="list-disc space-y-1 rounded-control bg-sunken py-3 pr-3 pl-7 text-sm">
      {plan.amountMinor > 0 && <li>{t(sender, { amount, provider: name })}</li>}
      <li>{count === 0 ? t("noUnits") : t(restock ? "restock" : "writeOff", { count })}</li>
      {order.status === "paid" && <li>{t(isEmptiedBy(order, plan) ? "closed" : "restToShip")}</li>}
      <li>{t("final")}</li>
    </ul>
  );
}
