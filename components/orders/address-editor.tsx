"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AccountForm } from "@/components/account/account-form";
import type { AddressAnswer, OrderRefusal } from "@/components/payments/answers";
import { Notice } from "@/components/ui/notice";

type Props = {
  save: (form: FormData) => Promise<AddressAnswer>;
  /** The order has no address yet, so the form is the next step. */
  required: boolean;
  children: ReactNode;
};

/** Needs the `account`, `orders` and `payments` messages. */
export function AddressEditor({ save, required, children }: Props): ReactNode {
  const t = useTranslations();
  const [refused, setRefused] = useState<OrderRefusal>();
  const form = (
    <AccountForm
      prominent={required}
      submit={t(required ? "orders.delivery.useAddress" : "account.address.submit")}
      saved={t("account.address.saved")}
      action={async (_, fields) => {
        setRefused(undefined);
        const answer = await save(fields);
        setRefused(answer.refused);
        return answer;
      }}
    >
      {children}
      {refused && <Notice tone="danger">{t(`payments.refused.${refused}`)}</Notice>}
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
