import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** Needs the `payments` messages. `children` say what the wait means for the hold. */
export function QueueNotice({ ahead, children }: { ahead: number; children?: ReactNode }): ReactNode {
  const t = useTranslations("payments.queue");
  return (
    <Notice>
      <p className="font-semibold">{t("title")}</p>
      {children && <p>{children}</p>}
      <p>{t("text")}</p>
      {/* Hidden, or a screen reader would read the notice out at every step. */}
      {ahead > 0 && <p aria-hidden>{t("ahead", { count: ahead })}</p>}
    </Notice>
  );
}
