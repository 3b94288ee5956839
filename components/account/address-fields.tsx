import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Address } from "@/lib/base/address";
import { COUNTRIES } from "@/lib/base/countries";
import { FormInput, FormSelect } from "./account-form";

/** Shows a field for an address in China, and whenever it holds something. */
const WHERE_NEEDED =
  "hidden focus-within:block has-[input:not(:placeholder-shown)]:block group-has-[[value=CN]:checked]/address:block";

function countriesIn(locale: string): { code: string; name: string }[] {
  const names = new Intl.DisplayNames(locale, { type: "region" });
  const { compare } = new Intl.Collator(locale);
  return COUNTRIES.map((code) => ({ code, name: names.of(code) ?? code })).sort((a, b) =>
    compare(a.name, b.name),
  );
}

/** The fields of `addressSchema`, for an AccountForm or the checkout. Rendered on the server, whose country names may differ from a browser's. */
export function AddressFields({ address }: { address: Address | null }): ReactNode {
  const t = useTranslations("account.address");
  const locale = useLocale();
  const field = (name: keyof Address, autoComplete: string) => ({
    name,
    label: t(name),
    defaultValue: address?.[name] ?? "",
    autoComplete: `shipping ${autoComplete}`,
  });
  return (
    <div className="group/address grid gap-4 sm:grid-cols-2">
      <FormInput {...field("recipient", "name")} required />
      <FormInput {...field("phone", "tel")} type="tel" required />
      <FormSelect {...field("country", "country")} required>
        <option value="">{t("choose")}</option>
        {countriesIn(locale).map(({ code, name }) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
      </FormSelect>
      <FormInput {...field("region", "address-level1")} />
      <FormInput {...field("city", "address-level2")} required />
      <div className={locale === "zh" ? undefined : WHERE_NEEDED}>
        <FormInput {...field("district", "address-level3")} placeholder=" " />
      </div>
      <FormInput {...field("postcode", "postal-code")} />
      <FormInput {...field("street", "address-line1")} required className="sm:col-span-2" />
      <FormInput {...field("street2", "address-line2")} className="sm:col-span-2" />
    </div>
  );
}
