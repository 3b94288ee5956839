import { House, Landmark, type LucideIcon, Store, Ticket, Timer, Truck, UserRound } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { formatMoney } from "@/lib/base/money";
import { shopMethods } from "@/lib/payments/methods";
import { fairStartMs, hasDraw, isPublic, type Listing, type Sale } from "@/lib/sales/sale";
import { settings } from "@/lib/shop/settings";
import { exactDuration, transferTimeOf } from "./exact-duration";
import { PostageTable } from "./postage-table";

type Props = { sale: Sale; listing?: Listing; className: string };

/** What a shopper should know before buying. */
export async function SaleTerms({ sale, listing, className }: Props): Promise<ReactNode> {
  const t = await getTranslations("store.terms");
  const locale = await getLocale();
  const shop = await settings();
  const { currency, pickupPlace } = shop;
  const transferTime = transferTimeOf(sale, locale);
  const terms: [LucideIcon, string][] = [
    [Timer, t("hold", { duration: exactDuration(sale.payWindowSeconds, locale) })],
  ];
  if (transferTime && shopMethods(shop).some(({ name }) => name === "manual"))
    terms.push([Landmark, t("transfer", { duration: transferTime })]);
  if (sale.postageMode === "flat") {
    const amount = formatMoney(sale.postageMinor, currency, locale);
    terms.push([Truck, sale.postageMinor > 0 ? t("postage", { amount }) : t("freePostage")]);
  }
  if (pickupPlace) terms.push([Store, t("pickup", { place: pickupPlace })]);
  if (sale.perHousehold) terms.unshift([House, t("perHousehold")]);
  if (listing) terms.unshift([UserRound, t("limit", { count: listing.limitPerBuyer })]);
  return (
    <ul className={`flex gap-x-8 gap-y-2 text-muted text-sm ${className}`}>
      {hasDraw(sale) && (
        <li className="flex gap-2.5">
          <Ticket className="mt-0.5 size-4 shrink-0" />
          <span>
            <span className="mr-1">
              {sale.mode === "draw"
                ? t("draw")
                : t("fairStart", { seconds: Math.round(fairStartMs(sale) / 1000) })}
            </span>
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
          <span className="wrap-anywhere">{text}</span>
        </li>
      ))}
      {sale.postageMode === "table" && (
        <li className="flex gap-2.5">
          <Truck className="mt-0.5 size-4 shrink-0" />
          <PostageTable zones={shop.postageZones} currency={currency} />
        </li>
      )}
    </ul>
  );
}
