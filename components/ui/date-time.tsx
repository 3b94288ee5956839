import { useFormatter } from "next-intl";
import type { ReactNode } from "react";

type Props = { value: number | Date; seconds?: boolean; zone?: boolean };

/** An instant in the shop's time zone. `zone` names it, for readers who may be in another. */
export function DateTime({ value, seconds, zone }: Props): ReactNode {
  // A browser's Intl may word a date differently from Node's.
  return (
    <time suppressHydrationWarning dateTime={new Date(value).toISOString()}>
      {useFormatter().dateTime(value, {
        year: "numeric",
        month: "short",
        day: "numeric",
        hour: "numeric",
        minute: "2-digit",
        second: seconds ? "2-digit" : undefined,
        timeZoneName: zone ? "short" : undefined,
      })}
    </time>
  );
}
