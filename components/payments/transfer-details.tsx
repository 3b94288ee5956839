import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

type Props = { instructions: string; orderId: number; amount: string };

export function TransferDetails({ instructions, orderId, amount }: Props): ReactNode {
  const t = useTranslations("payments.manual");
  const facts = { amount, reference: String(orderId) };
  return (
    <div className="rounded-control bg-sunken p-4 text-sm">
      <h3 className="font-semibold">{t("title")}</h3>
      <p className="mt-1 wrap-anywhere whitespace-pre-line">{instructions || t("noInstructions")}</p>
      <dl className="mt-3 flex flex-wrap gap-x-10 gap-y-2">
        {(["amount", "reference"] as const).map((fact) => (
          <div key={fact}>
            <dt className="text-muted">{t(fact)}</dt>
            <dd translate="no" className="select-all font-semibold text-base">
              {facts[fact]}
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-3 text-muted">{t("afterwards")}</p>
    </div>
  );
}
