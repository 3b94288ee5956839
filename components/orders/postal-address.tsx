import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import type { Address } from "@/lib/base/address";

/** Chinese addresses run from the country down to the street, English ones the other way. */
export function PostalAddress({ address }: { address: Address }): ReactNode {
  const locale = useLocale();
  const { recipient, phone, street, street2, district, city, region, postcode } = address;
  const country = new Intl.DisplayNames(locale, { type: "region" }).of(address.country);
  const lines =
    locale === "zh"
      ? [
          [country, region, city, district],
          [street, street2, postcode],
        ]
      : [[street], [street2], [district], [city, region, postcode], [country]];
  return (
    <address
      translate="no"
      className="wrap-anywhere whitespace-pre-line text-muted text-sm not-italic leading-relaxed"
    >
      <span className="block font-semibold text-ink">{recipient}</span>
      <span>
        {[...lines, [phone]]
          .map((parts) => [...new Set(parts)].filter(Boolean).join(" "))
          .filter(Boolean)
          .join("\n")}
      </span>
    </address>
  );
}
