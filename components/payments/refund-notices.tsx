import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";
import type { MyRefund } from "@/lib/payments/views/order-view";

const TONES = {
  owed: "info",
  byHand: "info",
  pending: "info",
  stopped: "warning",
  withdrawn: "neutral",
  done: "success",
} as const;

/** Why money goes back, and how far it has got. */
export function RefundNotices({ refunds }: { refunds: MyRefund[] }): ReactNode {
  const t = useTranslations("payments.refund");
  const locale = useLocale();
  return refunds.map(({ id, state, outcome, amountMinor, currency }) => (
    <Notice key={id} tone={TONES[state]}>
      <p className="font-semibold">{t(state, { amount: formatMoney(amountMinor, currency, locale) })}</p>
      {outcome !== "accepted" && <p>{t(outcome)}</p>}
    </Notice>
  ));
}
