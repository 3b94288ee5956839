import { domainToUnicode } from "node:url";

/** An email or a phone as its owner writes it. A domain such as müller.example is stored in the spelling of DNS. */
export function shownContact(stored: string): string {
  return stored.replace(/(?<=@)[^@]*xn--[^@]*$/, (domain) => domainToUnicode(domain) || domain);
}
