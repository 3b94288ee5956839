import { LRUCache } from "lru-cache";
import { emailField } from "@/lib/accounts/fields";
import type { Contact } from "@/lib/base/contact";
import { countryOfTimeZone } from "@/lib/base/countries";
import type { RecipientProblem } from "@/lib/base/login-wire";
import { parseMobile } from "@/lib/base/phone";
import { settings } from "@/lib/shop/settings";

const LOOKS_LIKE_PHONE = /^[^@＠a-z]*\p{Nd}[^@＠a-z]*$/iu;

const homeCountries = new LRUCache<string, string[]>({
  max: 1,
  memoMethod: (timeZone) => [countryOfTimeZone(timeZone) ?? []].flat(),
});

/** Whose numbers a shopper may type without a country code. */
export async function localCountries(): Promise<string[]> {
  const { smsCountries, timeZone } = await settings();
  return smsCountries.length > 0 ? smsCountries : homeCountries.memo(timeZone);
}

/** An email or a mobile number as it was typed. `country` is a phone's. */
export async function readContact(
  typed: string,
): Promise<(Contact & { country?: string }) | { problem: RecipientProblem }> {
  if (!LOOKS_LIKE_PHONE.test(typed)) {
    const value = emailField.safeParse(typed).data;
    return value ? { kind: "email", value } : { problem: "email" };
  }
  const mobile = parseMobile(typed, await localCountries()) ?? "mobile";
  if (typeof mobile === "string") return { problem: mobile };
  return { kind: "phone", value: mobile.number, country: mobile.country };
}
