import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";
import type { PaymentRecord } from "@/lib/payments/read-payments";

/** Why money goes back, and how far it has got. A provider's errors are for the merchant only. */
export function RefundNotices({ payments }: { payments: PaymentRecord[] }): ReactNode {
  const t = useTranslations("payments.refund");
  const locale = useLocale();
  return payments.map(({ id, provider, outcome, amountMinor, currency, refund }) => {
    if (!refund || amountMinor === 0) return null;
    const state = refund.state === "owed" && provider === "manual" ? "byHand" : refund.state;
    return (
      <Notice key={id} tone={state === "done" ? "success" : "info"}>
        <p className="font-semibold">{t(state, { amount: formatMoney(amountMinor, currency, locale) })}</p>
        {outcome !== "accepted" && <p>{t(outcome)}</p>}
      </Notice>
    );
  });
}
