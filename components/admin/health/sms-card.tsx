import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { ChannelFailure } from "@/lib/notify/channels/channel-health";
import type { SmsBudget } from "@/lib/notify/sms/sms-budget";
import { FailureNotice } from "./failure-notice";

type Props = { isOn: boolean; failure?: ChannelFailure | null; budget?: SmsBudget };

export function SmsCard({ isOn, failure, budget }: Props): ReactNode {
  const t = useTranslations("health");
  return (
    <Card title={t("sms.title")}>
      {isOn ? (
        <div className="grid gap-3 text-sm">
          {failure && <FailureNotice channel="sms" {...failure} />}
          {budget && budget.used >= budget.limit && <Notice tone="warning">{t("sms.usedUp")}</Notice>}
          <p className="text-muted">{budget ? t("sms.used", budget) : t("signs.unknownText")}</p>
          <Link href="/admin/settings/login" className="w-fit text-link">
            {t("sms.change")}
          </Link>
        </div>
      ) : (
        <p className="max-w-2xl text-muted text-sm">{t("sms.off")}</p>
      )}
    </Card>
  );
}
