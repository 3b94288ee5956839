import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import type { Address } from "@/lib/base/address";
import { countriesIn } from "@/lib/base/countries";
import { AddressInputs } from "./address-inputs";

/**
 * The fields of `addressSchema`, for an AccountForm or the checkout. On a page that the server renders, the countries
 * are named there alone, because a browser's names may differ.
 */
export function AddressFields({ address }: { address: Partial<Address> | null }): ReactNode {
  const countries = countriesIn(useLocale());
  return (
    <AddressInputs address={address}>
      {countries.map(({ code, name }) => (
        <option key={code} value={code}>
          {name}
        </option>
      ))}
    </AddressInputs>
  );
}
