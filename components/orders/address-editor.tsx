import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AccountForm } from "@/components/account/account-form";
import type { FormState, Problem } from "@/components/account/form-state";
import { callShop } from "@/components/shell/call-shop";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";
import type { AddressAnswer, AddressRefusalReason } from "@/lib/base/wire";
import { useReload } from "./use-view";

type Props = {
  orderId: number;
  /** The order has no address yet, so the form is the next step. */
  required: boolean;
  currency: string;
  children: ReactNode;
};

type Refused = {
  reason?: AddressRefusalReason | "notFound";
  message?: string;
  postageMinor?: number;
  totalMinor?: number;
};

/** The route's refusals that any account form can meet. */
const PROBLEMS: Record<string, Problem["code"]> = {
  LOGIN_REQUIRED: "loggedOut",
  FORBIDDEN: "blocked",
  RATE_LIMITED: "throttled",
  BUSY: "busy",
};

/** Needs the `account` and `orders` messages. A new total is shown first, and saved by a second press. */
export function AddressEditor({ orderId, required, currency, children }: Props): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { reload } = useReload();
  const [{ reason, message, postageMinor, totalMinor }, setRefused] = useState<Refused>({});
  const newTotal = reason === "totalChanges";
  const amounts = {
    postage: formatMoney(postageMinor ?? 0, currency, locale),
    total: formatMoney(totalMinor ?? 0, currency, locale),
  };

  async function save(_: FormState, fields: FormData): Promise<FormState> {
    const body = { address: Object.fromEntries(fields), agreedTotalMinor: totalMinor, locale };
    const { answer } = await callShop<AddressAnswer>(`/api/orders/${orderId}/address`, body);
    if (answer.code === "ADDRESS_REFUSED" || answer.code === "NOT_FOUND") {
      setRefused("reason" in answer ? answer : { reason: "notFound" });
      return {};
    }
    setRefused({});
    if (answer.code === "OK") {
      reload();
      return { saved: true };
    }
    if ("problems" in answer) return { problems: answer.problems as FormState["problems"] };
    const limit = "waitMs" in answer ? Math.ceil(Number(answer.waitMs) / 60_000) : 0;
    return { refusal: { code: PROBLEMS[answer.code] ?? "unreachable", limit } };
  }

  const plainSubmit = t(required ? "orders.delivery.useAddress" : "account.address.submit");
  const form = (
    <AccountForm
      prominent={required}
      submit={newTotal ? t("orders.delivery.acceptTotal", amounts) : plainSubmit}
      saved={t("account.address.saved")}
      action={save}
    >
      <div onChange={() => setRefused({})}>{children}</div>
      {reason && (
        <Notice role="alert" tone={newTotal ? "warning" : "danger"}>
          {message ?? t(`orders.addressRefused.${reason}`, amounts)}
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
