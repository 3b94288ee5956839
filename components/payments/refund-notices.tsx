import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";
import type { PaymentRecord } from "@/lib/payments/read-payments";

const TONES = {
  owed: "info",
  byHand: "info",
  pending: "info",
  stopped: "warning",
  withdrawn: "neutral",
} as const;

/** Why money goes back, and how far it has got. A provider's errors are for the merchant only. */
export function RefundNotices({ payments }: { payments: PaymentRecord[] }): ReactNode {
  const t = useTranslations("payments.refund");
  const locale = useLocale();
  return payments.flatMap(({ provider, outcome, currency, refunds }) =>
    refunds.map((refund) => {
      if (refund.amountMinor === 0) return null;
      const state = refund.state === "owed" && provider === "manual" ? "byHand" : refund.state;
      const amount = formatMoney(refund.amountMinor, currency, locale);
      return (
        <Notice key={refund.id} tone={state === "done" ? "success" : TONES[state]}>
          <p className="font-semibold">{t(state, { amount })}</p>
          {outcome !== "accepted" && <p>{t(outcome)}</p>}
        </Notice>
      );
    }),
  );
}
