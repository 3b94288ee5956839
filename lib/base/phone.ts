import { isSupportedCountry, parsePhoneNumberFromString as parse } from "libphonenumber-js/mobile";
import { plainNumber } from "./typed-digits";

const MAX_TYPED_LENGTH = 60;

/** `number` is in E.164. */
export type Mobile = { number: string; country: string | undefined };

/**
 * A mobile number as people type it. One without a country code is taken as a number of `countries`, if just one of
 * them has it.
 */
export function parseMobile(typed: string, countries: string[]): Mobile | "needsCountryCode" | undefined {
  const text = plainNumber(typed).replace(/^\(?(?:00|\+) ?/, "+");
  if (text.length > MAX_TYPED_LENGTH) return undefined;
  const international = text.startsWith("+");
  const readings = (
    international ? [undefined] : countries.filter((country) => isSupportedCountry(country))
  ).flatMap((defaultCountry) => {
    const phone = parse(text, { defaultCountry, extract: false });
    return phone?.isValid() && !phone.ext ? { number: phone.number, country: phone.country } : [];
  });
  if (new Set(readings.map(({ number }) => number)).size === 1) return readings[0];
  return !international && /^[^\p{L}@]*$/u.test(text) && /(\d\D*){6}/.test(text)
    ? "needsCountryCode"
    : undefined;
}
