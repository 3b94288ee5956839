"use client";

import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AccountForm } from "@/components/account/account-form";
import type { AddressAnswer } from "@/components/payments/answers";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";

type Props = {
  save: (form: FormData) => Promise<AddressAnswer>;
  /** The order has no address yet, so the form is the next step. */
  required: boolean;
  currency: string;
  children: ReactNode;
};

/** Needs the `account` and `orders` messages. A new total is shown first, and saved by a second press. */
export function AddressEditor({ save, required, currency, children }: Props): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const [{ refused, newTotal }, setAnswer] = useState<AddressAnswer>({});
  const amounts = {
    postage: formatMoney(newTotal?.postageMinor ?? 0, currency, locale),
    total: formatMoney(newTotal?.totalMinor ?? 0, currency, locale),
  };
  const plainSubmit = t(required ? "orders.delivery.useAddress" : "account.address.submit");
  const form = (
    <AccountForm
      prominent={required}
      submit={newTotal ? t("orders.delivery.acceptTotal", amounts) : plainSubmit}
      saved={t("account.address.saved")}
      action={async (_, fields) => {
        const answer = await save(fields);
        setAnswer(answer);
        return answer;
      }}
    >
      <div onChange={() => setAnswer({})}>{children}</div>
      {newTotal && <input type="hidden" name="agreedTotalMinor" value={newTotal.totalMinor} />}
      {refused && (
        <Notice role="alert" tone={newTotal ? "warning" : "danger"}>
          {t(`orders.addressRefused.${refused}`, amounts)}
        </Notice>
      )}
    </AccountForm>
  );
  if (required) return form;
  return (
    <details className="mt-2">
      <summary className="w-fit cursor-pointer py-2 text-muted text-sm hover:text-ink">
        {t("orders.delivery.change")}
      </summary>
      <div className="mt-2">{form}</div>
    </details>
  );
}
