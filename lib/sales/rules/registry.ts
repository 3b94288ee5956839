import { mailIsOn, smsIsOn } from "@/lib/platform/mail";
import { accountAge } from "./account-age";
import { allowList } from "./allow-list";
import { city } from "./city";
import { country } from "./country";
import type { Rule } from "./rule";
import { verifiedEmail } from "./verified-email";
import { verifiedPhone } from "./verified-phone";

/** A rule listed here appears in the admin form, the stock API and the storefront's refusals. */
export const RULES: Rule[] = [city, country, accountAge, allowList, verifiedEmail, verifiedPhone];

/** Whether this shop can send what the rule needs. */
export function isOffered({ needs }: Rule): boolean {
  return !needs || (needs === "mail" ? mailIsOn() : smsIsOn());
}

export function findRule(kind: string): Rule | undefined {
  return RULES.find((rule) => rule.kind === kind);
}
