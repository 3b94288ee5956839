import { z } from "zod";

export const MAX_EMAIL_LENGTH = 254;

const NOT_ASCII = /[^ -~]/;
/** Without the characters by which a URL's parser would cut a host name short. */
const DOMAIN = /^(?:[a-z\d.-]|[^ -~])+$/;

/** As DNS and mail servers spell it: müller.example is xn--mller-kva.example. */
export function asciiDomain(domain: string): string {
  if (!NOT_ASCII.test(domain) || !DOMAIN.test(domain) || !URL.canParse(`http://${domain}`)) return domain;
  return new URL(`http://${domain}`).hostname;
}

/**
 * The form in which emails are stored and compared. Case, full-width and invisible characters, and the apostrophes and
 * dashes that a keyboard puts in by itself do not count. An address in ASCII only loses its capitals, so one that is
 * stored stays as it is.
 */
export function normalizeEmail(typed: string): string {
  if (!NOT_ASCII.test(typed)) return typed.trim().toLowerCase();
  return typed
    .replace(/[‘’ʼ′´]/g, "'")
    .normalize("NFKC")
    .replace(/[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .trim()
    .toLowerCase()
    .replace(/@([^@]*)$/, (_, domain) => `@${asciiDomain(domain)}`);
}

/** Whether an account can have this email, in its normal form. Some were made with stray dots, and keep them. */
export function mayBeStored(email: string): boolean {
  return email.length <= MAX_EMAIL_LENGTH && z.regexes.html5Email.test(email) && /@.+\../.test(email);
}

/** Whether this email, in its normal form, is one that the shop takes anew. */
export function isEmail(email: string): boolean {
  return mayBeStored(email) && !/^\.|\.[.@]/.test(email);
}
