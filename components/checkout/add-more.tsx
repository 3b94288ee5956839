import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useSecondsUntil } from "@/components/me/use-seconds-until";
import { Link } from "@/components/ui/link";

/** The way back to a sale, until it ends. */
export function AddMore({ saleId, endTime }: { saleId: number; endTime: number }): ReactNode {
  const t = useTranslations("checkout.more");
  if (useSecondsUntil(endTime) === 0) return null;
  return (
    <p className="mt-4 border-t pt-4 text-muted text-sm">
      <Link href={`/sales/${saleId}`} className="font-semibold text-ink underline">
        {t("link")}
      </Link>
      <span>{` ${t("text")}`}</span>
    </p>
  );
}
