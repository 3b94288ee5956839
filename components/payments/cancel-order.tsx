import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { RefusalNotice } from "./refusal-notice";
import { useRelease } from "./use-release";

export function CancelOrder({ orderId }: { orderId: number }): ReactNode {
  const t = useTranslations("payments.cancel");
  const { pending, refusal, release } = useRelease();
  return (
    <details className="mt-5 border-t pt-2 text-sm">
      <summary className="w-fit cursor-pointer py-2 text-muted hover:text-ink">{t("open")}</summary>
      <div className="flex flex-col gap-3">
        <p>{t("consequence")}</p>
        <Button
          variant="danger"
          className="sm:self-start"
          aria-disabled={pending}
          onClick={() => release(`/api/orders/${orderId}/cancel`)}
        >
          {t("confirm")}
        </Button>
        <RefusalNotice refusal={refusal} />
      </div>
    </details>
  );
}
