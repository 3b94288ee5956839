import { CreditCard, FlaskConical } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { formatMoney } from "@/lib/base/money";
import type { MyOrder } from "@/lib/orders/my-orders";
import type { PayButton } from "@/lib/payments/pay";
import { OrderActionButton } from "./action-button";
import type { OrderAnswer } from "./answers";

const ICONS = { stripe: <CreditCard />, testCard: <FlaskConical />, free: null };

type Props = {
  order: MyOrder;
  currency: string;
  buttons: PayButton[];
  /** The merchant's, which may be empty. Null where manual payment is not offered. */
  instructions: string | null;
  /** Why the shopper cannot pay now. */
  obstacle: "blocked" | "needsAddress" | "processing" | undefined;
  /** Back from Stripe, which has not confirmed the payment. */
  confirming: boolean;
  pay: (choice: { button: PayButton; locale: string }) => Promise<OrderAnswer>;
  cancel: () => Promise<OrderAnswer>;
};

function Instructions({
  text,
  orderId,
  amount,
}: {
  text: string;
  orderId: number;
  amount: string;
}): ReactNode {
  const t = useTranslations("payments.manual");
  const facts = { amount, reference: String(orderId) };
  return (
    <div className="rounded-control bg-sunken p-4 text-sm">
      <h3 className="font-semibold">{t("title")}</h3>
      <p className="mt-1 whitespace-pre-line break-words">{text || t("noInstructions")}</p>
      <dl className="mt-3 flex flex-wrap gap-x-10 gap-y-2">
        {(["amount", "reference"] as const).map((fact) => (
          <div key={fact}>
            <dt className="text-muted">{t(fact)}</dt>
            <dd className="select-all font-semibold text-base">{facts[fact]}</dd>
          </div>
        ))}
      </dl>
      <p className="mt-3 text-muted">{t("afterwards")}</p>
    </div>
  );
}

/** An unpaid order's ways to end its hold. */
export function PayCard(props: Props): ReactNode {
  const { order, currency, buttons, instructions, obstacle, confirming, pay, cancel } = props;
  const t = useTranslations("payments");
  const locale = useLocale();
  const amount = formatMoney(order.totalMinor, currency, locale);
  return (
    <Card title={t("title")}>
      <div className="flex flex-col gap-3">
        {obstacle ? (
          <Notice tone={obstacle === "blocked" ? "warning" : "info"}>{t(`refused.${obstacle}`)}</Notice>
        ) : (
          <>
            {confirming && <Notice>{t("confirming")}</Notice>}
            {buttons.map((button, index) => (
              <div key={button}>
                <OrderActionButton
                  action={pay.bind(null, { button, locale })}
                  size="lg"
                  variant={index === 0 && !confirming ? "primary" : "secondary"}
                >
                  {ICONS[button]}
                  {t(`button.${button}`, { amount })}
                </OrderActionButton>
                <p className="mt-2 text-center text-muted text-sm">{t(`hint.${button}`)}</p>
              </div>
            ))}
            {instructions !== null && <Instructions text={instructions} orderId={order.id} amount={amount} />}
          </>
        )}
      </div>
      <details className="mt-5 border-t pt-2 text-sm">
        <summary className="w-fit cursor-pointer py-2 text-muted hover:text-ink">{t("cancel.open")}</summary>
        <p className="mb-3">{t("cancel.consequence")}</p>
        <OrderActionButton action={cancel} variant="danger" className="sm:self-start">
          {t("cancel.confirm")}
        </OrderActionButton>
      </details>
    </Card>
  );
}
