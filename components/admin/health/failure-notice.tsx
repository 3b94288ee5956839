import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { DateTime } from "@/components/ui/date-time";
import { Notice } from "@/components/ui/notice";
import { wrapText } from "@/components/ui/wrap-text";
import type { ChannelFailure } from "@/lib/notify/channels/channel-health";
import type { ChannelName } from "@/lib/notify/channels/delivery";

export function FailureNotice({ channel, answer, at }: ChannelFailure & { channel: ChannelName }): ReactNode {
  const t = useTranslations("health");
  return (
    <Notice tone="warning">
      <p>{wrapText(t.rich(`${channel}.failing`, { time: () => <DateTime value={at} seconds /> }))}</p>
      <samp lang="en" translate="no" className="wrap-anywhere my-2 block">
        {answer}
      </samp>
      <p>{t(`${channel}.advice`)}</p>
    </Notice>
  );
}
