import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { LATE_SECONDS } from "@/lib/notify/codes/late-codes";
import type { Trouble } from "@/lib/ops/health/trouble";
import { BUSY_MINUTES } from "@/lib/sales/traffic";

/** Each is a count or a list of names in `Trouble`, and has its words under the same key in health.json. */
const SIGNS = [
  "down",
  "unsafeFlush",
  "unreadableRules",
  "busyReplies",
  "overdueHolds",
  "lateCodes",
  "unsentMail",
  "failingProviders",
  "refundsOwed",
] as const;
const TONES = { fine: "success", attention: "warning", unknown: "neutral" } as const;

type Props = { trouble: Trouble & { failingProviders?: string[]; lateCodes?: number } };

export function TroubleSigns({ trouble }: Props): ReactNode {
  const t = useTranslations("health.signs");
  const signs = { ...trouble, unreadableRules: trouble.unreadableRules.length };
  return (
    <Card title={t("title")}>
      <ul className="divide-y">
        {SIGNS.map((sign) => {
          const found = signs[sign];
          const [count, names] = Array.isArray(found) ? [found.length, found.join(" / ")] : [found, ""];
          const state = count === undefined ? "unknown" : count > 0 ? "attention" : "fine";
          const values = { count: count ?? 0, minutes: BUSY_MINUTES, seconds: LATE_SECONDS, names };
          return (
            <li key={sign} className="py-4 first:pt-0 last:pb-0">
              <div className="flex items-center justify-between gap-4">
                <h3 className="font-semibold text-sm">{t(`${sign}.name`)}</h3>
                <Badge tone={TONES[state]}>{t(state)}</Badge>
              </div>
              <p className="wrap-anywhere mt-1 max-w-2xl text-muted text-sm">
                {state === "unknown" ? t("unknownText") : t(`${sign}.${state}`, values)}
              </p>
              {sign === "unreadableRules" &&
                trouble.unreadableRules.map(({ id, name }) => (
                  <Link
                    key={id}
                    href={`/admin/sales/${id}/edit`}
                    className="wrap-anywhere mt-2 block w-fit text-link text-sm"
                  >
                    {name}
                  </Link>
                ))}
              {sign === "refundsOwed" && state === "attention" && (
                <Link href="/admin/orders?status=refundOwed" className="mt-2 inline-block text-link text-sm">
                  {t("refundsOwed.show")}
                </Link>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
