import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Trouble } from "@/lib/audit/trouble";
import { BUSY_MINUTES } from "@/lib/sales/traffic";

const SIGNS = ["servers", "busyReplies", "overdueHolds", "unsentMail", "refundsOwed"] as const;
const TONES = { fine: "success", attention: "warning", unknown: "neutral" } as const;

export function TroubleSigns({ trouble }: { trouble: Trouble }): ReactNode {
  const t = useTranslations("health.signs");
  const down = [!trouble.mysqlUp && "MySQL", !trouble.redisUp && "Redis"].filter(Boolean);
  const counts = { ...trouble, servers: down.length };
  return (
    <Card title={t("title")}>
      <ul className="divide-y">
        {SIGNS.map((sign) => {
          const count = counts[sign];
          const state = count === undefined ? "unknown" : count > 0 ? "attention" : "fine";
          const values = { count: count ?? 0, minutes: BUSY_MINUTES, names: down.join(" / ") };
          return (
            <li key={sign} className="py-4 first:pt-0 last:pb-0">
              <div className="flex items-center justify-between gap-4">
                <h3 className="font-semibold text-sm">{t(`${sign}.name`)}</h3>
                <Badge tone={TONES[state]}>{t(state)}</Badge>
              </div>
              <p className="mt-1 max-w-2xl text-muted text-sm">
                {state === "unknown" ? t("unknownText") : t(`${sign}.${state}`, values)}
              </p>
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
