import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import type { Address } from "@/lib/base/address";
import { postalLines } from "@/lib/base/address-layout";

export function PostalAddress({ address }: { address: Address }): ReactNode {
  const country = new Intl.DisplayNames(useLocale(), { type: "region" }).of(address.country);
  return (
    <address
      translate="no"
      className="wrap-anywhere whitespace-pre-line text-muted text-sm not-italic leading-relaxed"
    >
      <span className="block font-semibold text-ink">{address.recipient}</span>
      <span>{[...postalLines(address), country, address.phone].filter(Boolean).join("\n")}</span>
    </address>
  );
}
