import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** Needs the `payments` messages. */
export function QueueNotice({ ahead }: { ahead: number }): ReactNode {
  const t = useTranslations("payments.queue");
  return (
    <Notice>
      <p className="font-semibold">{t("title")}</p>
      <p>{t("text")}</p>
      {/* Hidden, or a screen reader would read the notice out at every step. */}
      {ahead > 0 && <p aria-hidden>{t("ahead", { count: ahead })}</p>}
    </Notice>
  );
}
