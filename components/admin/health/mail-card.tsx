import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { FormAction } from "@/components/admin/form-state";
import { Card } from "@/components/ui/card";
import { DateTime } from "@/components/ui/date-time";
import { Notice } from "@/components/ui/notice";
import type { MailFailure } from "@/lib/notify/mail-health";
import { TestMailButton } from "./test-mail-button";

type Props = { isOn: boolean; failure?: MailFailure | null; email: string; sendTest: FormAction };

function Failure({ answer, at }: MailFailure): ReactNode {
  const t = useTranslations("health.mail");
  return (
    <Notice tone="warning">
      <p>{t.rich("failing", { time: () => <DateTime value={at} seconds /> })}</p>
      <samp lang="en" translate="no" className="wrap-anywhere my-2 block">
        {answer}
      </samp>
      <p>{t("advice")}</p>
    </Notice>
  );
}

export function MailCard({ isOn, failure, email, sendTest }: Props): ReactNode {
  const t = useTranslations("health.mail");
  return (
    <Card title={t("title")}>
      <div className="grid gap-3 text-sm">
        {isOn && failure && <Failure {...failure} />}
        <p className="wrap-anywhere max-w-2xl text-muted">{isOn ? t("text", { email }) : t("off")}</p>
        {isOn && <TestMailButton action={sendTest} />}
      </div>
    </Card>
  );
}
