import { type CountryCode, getCountryCallingCode, isSupportedCountry } from "libphonenumber-js/mobile";
import type { Address } from "@/lib/base/address";
import { mailboxOf } from "@/lib/base/mailbox";
import { homeAt } from "@/lib/households/home";
import type { Buildings } from "./buildings";
import { rareDomainOf } from "./mail-domains";
import type { SignKind } from "./signs";

export type Sign = [kind: SignKind, value: string];

export type AccountFacts = {
  email: string | null;
  /** Proved, and in E.164. */
  phone: string | null;
  /** The account's own, and those of its orders. */
  addresses: Address[];
  /** Its payers, browsers and networks. */
  recorded: Sign[];
};

/** A number with its country code has at least this many digits after it. */
const NATIONAL_DIGITS = 8;
/** What people type to get past the field. */
const MADE_UP_PHONE = /^\d{0,6}$|(\d)\1{6}|1234567/;

const callingCodes = new Map<string, string>();

function callingCodeOf(country: string): string {
  if (!callingCodes.has(country))
    callingCodes.set(
      country,
      isSupportedCountry(country) ? getCountryCallingCode(country as CountryCode) : "",
    );
  return callingCodes.get(country) as string;
}

/** As in E.164, without the plus. Parsing each number in full would take longer than all the rest. */
function internationalDigits({ phone, country }: Address, digits: string): string {
  if (MADE_UP_PHONE.test(digits)) return "";
  const code = callingCodeOf(country);
  const prefix = /^\D*?(\+|00|0|(?=\d))/.exec(phone)?.[1];
  const startsWithCode = digits.startsWith(code) && digits.length > code.length + NATIONAL_DIGITS;
  return prefix === "+" || prefix === "00" || (prefix === "" && startsWithCode) ? digits : code + digits;
}

/** A value may be empty, or come twice. */
export function signsOf({ email, phone, addresses, recorded }: AccountFacts, buildings: Buildings): Sign[] {
  const signs: Sign[] = [...recorded, ["phone", phone?.slice(1) ?? ""]];
  // At an unknown provider a plus is too little to refuse an account for, but enough to show it.
  if (email)
    signs.push(["mailbox", mailboxOf(email).replace(/\+[^@]*/, "")], ["domain", rareDomainOf(email)]);
  for (const address of addresses) {
    const home = homeAt(address);
    const building = String(buildings.numberOf(home));
    signs.push(["phone", internationalDigits(address, home.phone)], ["building", building]);
    // With the block, since the halls of a campus share one street address and have namesakes between them.
    if (home.name.length > 0) signs.push(["recipient", `${building} ${home.block} ${home.name.toSorted()}`]);
  }
  return signs;
}
