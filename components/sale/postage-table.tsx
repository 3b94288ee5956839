import { useLocale, useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import { formatMoney } from "@/lib/base/money";
import { type PostageZone, zoneOf } from "@/lib/shop/delivery";

/** The shop's postage by country. For server components. */
export function PostageTable({ zones, currency }: { zones: PostageZone[]; currency: string }): ReactNode {
  const t = useTranslations("store.postage");
  const locale = useLocale();
  const names = new Intl.DisplayNames(locale, { type: "region" });
  const list = new Intl.ListFormat(locale, { style: "narrow" });
  const named = zones.filter(({ countries }) => countries.length > 0);
  const priceOf = ({ priceMinor, freeFromMinor }: PostageZone): string => {
    if (!priceMinor) return t(priceMinor === null ? "notShipped" : "free");
    const amount = formatMoney(priceMinor, currency, locale);
    return freeFromMinor === null
      ? amount
      : t("freeFrom", { amount, from: formatMoney(freeFromMinor, currency, locale) });
  };
  return (
    <details className="min-w-0">
      <summary className="w-fit cursor-pointer hover:text-ink">{t("title")}</summary>
      <dl className="mt-2 grid max-w-md grid-cols-2 gap-x-6 gap-y-1.5">
        {[...named, zoneOf(zones, "")].map((zone) => (
          <Fragment key={zone.countries.join()}>
            <dt>
              {list.format(zone.countries.map((code) => names.of(code) ?? code)) ||
                t(named.length > 0 ? "elsewhere" : "everywhere")}
            </dt>
            <dd className="text-ink">{priceOf(zone)}</dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}
