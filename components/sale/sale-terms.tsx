import { type LucideIcon, Ticket, Timer, Truck, UserRound } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { formatMoney } from "@/lib/base/money";
import { isPublic, type Listing, type Sale } from "@/lib/sales/sale";
import { settings } from "@/lib/shop/settings";

/** In the largest unit that says it exactly. */
function exactDuration(seconds: number, locale: string): string {
  const units = [
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, length] = units.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" }).format(seconds / length);
}

type Props = { sale: Sale; listing?: Listing; className: string };

/** What a shopper should know before buying. */
export async function SaleTerms({ sale, listing, className }: Props): Promise<ReactNode> {
  const t = await getTranslations("store.terms");
  const locale = await getLocale();
  const { currency } = await settings();
  const terms: [LucideIcon, string][] = [
    [Timer, t("hold", { duration: exactDuration(sale.payWindowSeconds, locale) })],
    [
      Truck,
      sale.postageMinor > 0
        ? t("postage", { amount: formatMoney(sale.postageMinor, currency, locale) })
        : t("freePostage"),
    ],
  ];
  if (listing) terms.unshift([UserRound, t("limit", { count: listing.limitPerBuyer })]);
  return (
    <ul className={`flex gap-x-8 gap-y-2 text-muted text-sm ${className}`}>
      {sale.mode === "draw" && (
        <li className="flex gap-2.5">
          <Ticket className="mt-0.5 size-4 shrink-0" />
          <span>
            {t("draw")}{" "}
            {isPublic(sale) && (
              <Link href={`/sales/${sale.id}/draw`} className="font-medium text-ink underline">
                {t("checkDraw")}
              </Link>
            )}
          </span>
        </li>
      )}
      {terms.map(([Icon, text]) => (
        <li key={text} className="flex gap-2.5">
          <Icon className="mt-0.5 size-4 shrink-0" />
          {text}
        </li>
      ))}
    </ul>
  );
}
