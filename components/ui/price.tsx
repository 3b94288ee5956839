import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { formatMoney } from "@/lib/base/money";

type Props = { amountMinor: number; currency: string; className?: string };

export function Price({ amountMinor, currency, className = "" }: Props): ReactNode {
  // A browser's Intl may space a symbol differently from Node's.
  return (
    <span translate="no" suppressHydrationWarning className={`whitespace-nowrap tabular-nums ${className}`}>
      {formatMoney(amountMinor, currency, useLocale())}
    </span>
  );
}
