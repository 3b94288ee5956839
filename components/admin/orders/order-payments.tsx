import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import type { FormAction } from "@/components/admin/form-state";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Price } from "@/components/ui/price";
import { PROVIDERS } from "@/lib/payments/payment";
import type { PaymentRecord } from "@/lib/payments/read-payments";

const REFUND_TONES = { owed: "warning", pending: "info", done: "neutral" } as const;

function Refund({ payment, handBack }: { payment: PaymentRecord; handBack: FormAction }): ReactNode {
  const t = useTranslations("adminOrders.payments");
  const { id, refund } = payment;
  if (!refund) return null;
  const { state, doneAt, nextTryAt, lastError } = refund;
  const waitsForMerchant = state === "owed" && nextTryAt === null;
  // While the provider is still being asked, money that is returned by hand could go back twice.
  const ask = waitsForMerchant ? "handBack" : "handBackStripe";
  return (
    <div className="mt-3 space-y-2 rounded-control border p-3">
      <p className="flex items-center justify-between gap-3 font-semibold">
        <Badge tone={REFUND_TONES[state]}>{t(`refund.${state}`)}</Badge>
        <span className="whitespace-nowrap">
          −<Price amountMinor={payment.amountMinor} currency={payment.currency} />
        </span>
      </p>
      <p className="text-muted text-xs">
        <DateTime value={doneAt ?? refund.createdAt} seconds />
        {[refund.handedBackBy, refund.reference].map((fact) => fact && ` · ${fact}`)}
      </p>
      {waitsForMerchant && <p>{t("yoursToReturn")}</p>}
      {state !== "done" && lastError && <p className="text-danger">{t("failed", { error: lastError })}</p>}
      {state === "owed" && nextTryAt !== null && (
        <p className="text-muted">
          {t.rich("nextTry", { time: () => <DateTime value={nextTryAt} seconds /> })}
        </p>
      )}
      {state === "owed" && (waitsForMerchant || lastError) && (
        <ActionButton
          action={handBack}
          fields={{ paymentId: id }}
          confirm={{ question: t(`${ask}Question`), consequence: t(`${ask}Text`) }}
          variant="secondary"
          size="sm"
        >
          {t("handBack")}
        </ActionButton>
      )}
    </div>
  );
}

export function OrderPayments({
  payments,
  handBack,
}: {
  payments: PaymentRecord[];
  handBack: FormAction;
}): ReactNode {
  const t = useTranslations("adminOrders");
  if (payments.length === 0) return null;
  return (
    <Card title={t("payments.title")}>
      <ul className="wrap-anywhere space-y-5 text-sm">
        {payments.map((payment) => (
          <li key={payment.id}>
            <p className="flex justify-between gap-3 font-semibold">
              {t(`actor.${payment.provider}`)}
              <Price amountMinor={payment.amountMinor} currency={payment.currency} />
            </p>
            <p className="mt-0.5 text-muted text-xs">
              <DateTime value={payment.at} seconds />
              {PROVIDERS[payment.provider].collectsFirst && ` · ${payment.reference}`}
            </p>
            {payment.outcome !== "accepted" && <p className="mt-1">{t(`payments.${payment.outcome}`)}</p>}
            <Refund payment={payment} handBack={handBack} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
