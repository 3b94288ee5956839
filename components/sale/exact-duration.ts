import type { Sale } from "@/lib/sales/sale";

/** In the largest unit that says it exactly. */
export function exactDuration(seconds: number, locale: string): string {
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, length] = units.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" }).format(seconds / length);
}

/** The time for a transfer, where the sale gives it longer than other ways to pay. */
export function transferTimeOf(
  { payWindowSeconds, transferWindowSeconds }: Pick<Sale, "payWindowSeconds" | "transferWindowSeconds">,
  locale: string,
): string | undefined {
  const seconds = transferWindowSeconds ?? 0;
  return seconds > payWindowSeconds ? exactDuration(seconds, locale) : undefined;
}
